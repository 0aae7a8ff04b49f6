from golfwidget.engine.rules import Rules  # MOVED


def compile_for(rules: Rules) -> None:  # MOVED: write playouts.warm_up
    """Call `playouts.warm_up`."""
    from golfwidget.kernel.playouts import warm_up

    warm_up(rules)


def compile_everything() -> None:  # MOVED: write playouts.compile_everything
    """Call `playouts.compile_everything`."""
    from golfwidget.kernel import playouts

    playouts.compile_everything()


def is_ready(rules: Rules) -> bool:  # MOVED: delete the call
    """Advice no longer waits for a compile."""
    return True
