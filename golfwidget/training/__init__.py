"""Players that learn any rules by self-play.

`trainer` is `gw.train`, and `learning` its loop. A `player` picks its moves with the `evaluator`,
which hands each move's `features` to the `network`. `champion` is the player that is shipped.
"""
