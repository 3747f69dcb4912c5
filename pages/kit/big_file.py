"""A download that takes long to make. It stops when its tab closes, and is not kept once it has been fetched."""

import io
import logging
import threading
from collections.abc import Callable, Iterable

from streamlit import runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx

from warcouncil.pages.kit.work import LONG_RUNS

_KEPT_FOR = 60  # seconds in which the browser must begin to fetch a finished file


class TabClosedError(Exception):
    """Nobody is waiting for the file any more."""


def _is_a_fault(record: logging.LogRecord) -> bool:
    return not (record.exc_info and record.exc_info[1] and isinstance(record.exc_info[1].__cause__, TabClosedError))


logging.getLogger("streamlit.runtime.backend_operation_handler").addFilter(_is_a_fault)


def joined_while(is_wanted: Callable[[], bool], pieces: Iterable[bytes]) -> bytes:
    """The pieces as one file, made as one of the server's long runs. Raises TabClosedError once it is not wanted."""
    while not LONG_RUNS.acquire(timeout=0.3):
        if not is_wanted():
            raise TabClosedError
    try:
        with io.BytesIO() as file:
            for piece in pieces:
                if not is_wanted():
                    raise TabClosedError
                file.write(piece)
            return file.getvalue()
    finally:
        LONG_RUNS.release()


def big_file(make_pieces: Callable[[], Iterable[bytes]]) -> Callable[[], bytes]:
    """The content for a download button. Streamlit calls it on a thread of its own, which nothing else stops."""
    server, this_run = runtime.get_instance(), get_script_run_ctx()
    assert this_run is not None
    tab = this_run.session_id

    def content() -> bytes:
        file = joined_while(lambda: server.is_active_session(tab), make_pieces())
        # Streamlit drops a fetched file at its second sweep, but sweeps only when someone's page is drawn.
        for delay in (_KEPT_FOR / 2, _KEPT_FOR):
            sweep = threading.Timer(delay, server.media_file_mgr.remove_orphaned_files)
            sweep.daemon = True
            sweep.start()
        return file

    return content
