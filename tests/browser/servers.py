"""Notebook servers on loopback, each with a folder and settings of its own."""

import json
import os
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

# Seconds: a cold numba cache on a busy machine needs most of them. Fewer make a failure quicker.
PATIENCE = float(os.environ.get("GOLFWIDGET_PATIENCE", "120"))

QUIET_SETTINGS = {
    "@jupyterlab/apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
}
# No notebook is saved unasked, and every cell is drawn, in view or not.
STEADY_SETTINGS = QUIET_SETTINGS | {
    "@jupyterlab/docmanager-extension/plugin": {"autosave": False},
    "@jupyterlab/notebook-extension/tracker": {"windowingMode": "none"},
}
# These slow down every notebook that is opened. The tests of the start command leave them on.
UNUSED_EXTENSIONS = [
    "@jupyterlab/debugger-extension",
    "@jupyterlab/extensionmanager-extension",
    "@jupyterlab/lsp-extension",
    "@jupyterlab/terminal-extension",
    "@jupyterlab/toc-extension",
    "@voila-dashboards/jupyterlab-preview",
]
LAB_OPTIONS = [
    "--no-browser",
    "--ip=127.0.0.1",
    "--ServerApp.port_retries=0",
    "--IdentityProvider.token=",
    "--ServerApp.disable_check_xsrf=True",
    "--LabApp.expose_app_in_browser=True",
    "--LabApp.extension_manager=readonly",
    "--LanguageServerManager.autodetect=False",
    "--KernelManager.shutdown_wait_time=0.2",
]


@dataclass(frozen=True)
class Server:
    url: str
    folder: Path

    def request(self, path, method="GET"):
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        request = urllib.request.Request(self.url + path, method=method)
        with opener.open(request, timeout=PATIENCE) as response:
            return response.read()

    def stop_kernels(self, but=None):
        """Stop all kernels but one. Returns that one's id if it is running."""
        running = {kernel["id"] for kernel in json.loads(self.request("/api/kernels"))}
        for kernel in running - {but}:
            self.request(f"/api/kernels/{kernel}", "DELETE")
        return but if but in running else None

    def forget_theme(self):
        """A theme is saved on the server, where the next page would inherit it."""
        for saved in (self.folder.parent / "settings").rglob("themes.jupyterlab-settings"):
            saved.unlink()


def _free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def _private_environment(home, all_settings):
    for plugin, settings in all_settings.items():
        path = home / "settings" / f"{plugin}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(settings))
    return os.environ | {
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        "IPYTHONDIR": str(home / "ipython"),
        "JUPYTER_CONFIG_DIR": str(home / "config"),
        "JUPYTER_DATA_DIR": str(home / "data"),
        "JUPYTERLAB_SETTINGS_DIR": str(home / "settings"),
        "JUPYTERLAB_WORKSPACES_DIR": str(home / "workspaces"),
        "MARIMO_SKIP_UPDATE_CHECK": "1",
    }


@contextmanager
def _serve(home, arguments, ready_path, settings=STEADY_SETTINGS):
    port = _free_port()
    server = Server(f"http://127.0.0.1:{port}", home / "notebooks")
    server.folder.mkdir(parents=True, exist_ok=True)
    log = home / "server.log"
    with log.open("w") as output:
        process = subprocess.Popen(
            [sys.executable, "-m", *arguments, f"--port={port}"],
            cwd=server.folder,
            env=_private_environment(home, settings),
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=subprocess.STDOUT,
        )
    try:
        deadline = time.monotonic() + PATIENCE
        while not _answers(server, ready_path):
            if process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"{arguments[0]} did not start:\n{log.read_text()}")
            time.sleep(0.05)
        yield server
    finally:
        process.terminate()
        try:
            process.wait(30)
        except subprocess.TimeoutExpired:
            process.kill()


def _answers(server, path):
    try:
        server.request(path)
    except OSError:
        return False
    return True


def jupyter_server(home):
    """One server for both JupyterLab and Notebook 7."""
    config = home / "config" / "labconfig" / "page_config.json"
    config.parent.mkdir(parents=True)
    config.write_text(json.dumps({"disabledExtensions": dict.fromkeys(UNUSED_EXTENSIONS, True)}))
    notebook_7 = "--JupyterNotebookApp.expose_app_in_browser=True"
    return _serve(home, ["jupyterlab", "--allow-root", *LAB_OPTIONS, notebook_7], "/api/status")


def start_command(home):
    """What a newcomer runs. JupyterLab keeps its own settings, but for fetching news."""
    arguments = ["golfwidget", "open", f"--folder={home / 'notebooks'}", *LAB_OPTIONS]
    return _serve(home, arguments, "/api/status", QUIET_SETTINGS)


def voila_server(home):
    return _serve(home, ["voila", "--no-browser", "--Voila.ip=127.0.0.1"], "/")


def marimo_server(home, code):
    """A marimo app of one cell, which shows the value of its last line."""
    body = "\n".join(f"    {line}" for line in code.splitlines())
    app = home / "notebooks" / "app.py"
    app.parent.mkdir(parents=True, exist_ok=True)
    app.write_text(
        f"import marimo\n\napp = marimo.App()\n\n@app.cell\ndef _():\n{body}\n    return\n"
    )
    arguments = ["marimo", "run", app.name, "--headless", "--no-token", "--host=127.0.0.1"]
    return _serve(home, arguments, "/health")
