"""Does the explorer's slow work on a thread, so that a slider never waits for it."""

import threading
from collections.abc import Callable, Iterable
from contextlib import suppress

from warcouncil.errors import WarCouncilError
from warcouncil.meter import listening

_QUIET = 0.12  # seconds without an edit before work starts, so that none is begun in the middle of a drag
Showing = Callable[[], None]


class _OutdatedError(Exception):
    """Newer work has been asked for."""


class Background:
    """Runs one job at a time. A new one stops the last within a turn of its battles."""

    def __init__(self, on_error: Callable[[WarCouncilError], None]) -> None:
        self.lock = threading.RLock()  # held while anything is shown, so that an old result cannot follow a new edit
        self._on_error = on_error
        self._outdated = threading.Event()
        self._thread: threading.Thread | None = None

    def start(self, job: Iterable[Showing]) -> None:
        """Goes through the job, which does its work as it is iterated, and calls each thing that it gives."""
        with self.lock:
            self._outdated.set()
            self._outdated = threading.Event()
            self._thread = threading.Thread(target=self._run, args=(job, self._outdated), daemon=True)
            self._thread.start()

    def wait(self) -> None:
        if self._thread:
            self._thread.join()

    def _run(self, job: Iterable[Showing], outdated: threading.Event) -> None:
        def stop_if_outdated(work: float = 0) -> None:
            if outdated.is_set():
                raise _OutdatedError

        if outdated.wait(_QUIET):
            return
        with suppress(_OutdatedError), listening(stop_if_outdated):
            try:
                for show in job:
                    with self.lock:
                        stop_if_outdated()
                        show()
            except WarCouncilError as error:
                self._on_error(error)
