"""Runs a notebook in a real JupyterLab on loopback."""

import os
import sys
from contextlib import contextmanager

from tests.browser.harness import PATIENCE, free_port, running


@contextmanager
def notebook_in_jupyterlab(browser, path, size):
    """A page with the notebook at `path` open and its kernel idle. Jupyter keeps all its files in that folder."""
    port, folder = free_port(), path.parent
    places = {f"JUPYTER_{name}_DIR": str(folder / name) for name in ("CONFIG", "DATA", "RUNTIME")}
    settings = folder / "CONFIG" / "lab" / "user-settings" / "@jupyterlab" / "apputils-extension"
    settings.mkdir(parents=True)
    (settings / "notification.jupyterlab-settings").write_text('{"fetchNews": "false", "checkForUpdates": false}')
    flags = "--no-browser", "--allow-root", "--ip=127.0.0.1", f"--port={port}", "--IdentityProvider.token=test"
    command = [sys.executable, "-m", "jupyterlab", *flags, "--LabApp.extension_manager=readonly"]
    with running(command, port, cwd=folder, env=os.environ | places) as server:
        page = browser.new_page(viewport=size)
        page.set_default_timeout(PATIENCE)
        try:
            page.goto(f"{server.url}/doc/tree/{path.name}?token=test")
            page.get_by_text("(ipykernel) | Idle").wait_for()
            yield page
        finally:
            page.close()
            server.terminate()  # which, unlike a kill, stops its kernel too
            server.wait(30)


def run_cell(page, place):
    """Runs the code cell at this place among them, and gives its output."""
    cell = page.locator(".jp-CodeCell").nth(place)
    cell.locator(".cm-content").click()
    page.keyboard.press("Control+Enter")
    return cell.locator(".jp-OutputArea")
