"""A progress bar for long runs, in a notebook or a terminal. Quick runs and scripts show nothing."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from warcouncil.analysis.batch.splitting import Progress, no_progress

PATIENCE = 0.5  # seconds before a bar appears


def _in_notebook(label: str, cleanup: ExitStack) -> Progress:
    display = sys.modules["IPython.display"]
    handle = display.display(display.HTML(""), display_id=True)
    cleanup.callback(handle.update, display.HTML(""))
    return lambda done: handle.update(display.HTML(f'{label} <progress value="{done:.3f}"></progress>'))


def _in_terminal(label: str, cleanup: ExitStack) -> Progress:
    from rich import console, progress

    bar = cleanup.enter_context(progress.Progress(console=console.Console(stderr=True), transient=True))
    task = bar.add_task(label, total=1)
    return lambda done: bar.update(task, completed=done)


def _nowhere(label: str, cleanup: ExitStack) -> Progress:
    return no_progress


def _kind_of_bar() -> Callable[[str, ExitStack], Progress]:
    if (ipython := sys.modules.get("IPython")) and hasattr(ipython.get_ipython(), "kernel"):
        return _in_notebook
    if sys.stderr.isatty():
        return _in_terminal
    return _nowhere


@contextmanager
def showing_progress(label: str) -> Iterator[Progress]:
    """Gives a function to call with the share of the work that is done. The bar goes when the block ends."""
    began, bar = time.monotonic(), None
    with ExitStack() as cleanup:

        def report(done: float) -> None:
            nonlocal bar
            if time.monotonic() - began >= PATIENCE:
                bar = bar or _kind_of_bar()(label, cleanup)
                bar(done)

        yield report
