"""A download that takes long to make. It stops when its tab closes, and is not kept once it has been fetched."""

import io
import logging
import threading
from collections.abc import Callable, Iterable, Sequence

from streamlit import runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx

from warcouncil.analysis.question import Question
from warcouncil.errors import WarCouncilError
from warcouncil.server.workers.pool import NO_LIMIT, pool

_HEARTBEAT = 0.3  # seconds between looks at whether the tab is still open
_KEPT_FOR = 60  # seconds in which the browser must begin to fetch a finished file


class TabClosedError(Exception):
    """Nobody is waiting for the file any more."""


def _is_a_fault(record: logging.LogRecord) -> bool:
    return not (record.exc_info and record.exc_info[1] and isinstance(record.exc_info[1].__cause__, TabClosedError))


logging.getLogger("streamlit.runtime.backend_operation_handler").addFilter(_is_a_fault)


def _joined_while(is_wanted: Callable[[], bool], pieces: Iterable[Question[bytes]]) -> bytes:
    """The pieces as one file, made by the workers. Raises TabClosedError once it is not wanted."""
    visitor = object()
    with io.BytesIO() as file:
        for piece in pieces:
            job = pool().job_for(piece, NO_LIMIT)
            while not job.is_over:
                if not is_wanted():
                    pool().wait_for(visitor, [])
                    raise TabClosedError
                job = pool().wait_for(visitor, [job], _HEARTBEAT)[0]
            if job.answer is None:
                raise WarCouncilError(job.error)
            file.write(piece.read(job.answer))
        return file.getvalue()


def big_file(pieces: Sequence[Question[bytes]]) -> Callable[[], bytes]:
    """The content for a download button. Streamlit calls it on a thread of its own, which nothing else stops."""
    server, this_run = runtime.get_instance(), get_script_run_ctx()
    assert this_run is not None
    tab = this_run.session_id

    def content() -> bytes:
        file = _joined_while(lambda: server.is_active_session(tab), pieces)
        # Streamlit drops a fetched file at its second sweep, but sweeps only when someone's page is drawn.
        for delay in (_KEPT_FOR / 2, _KEPT_FOR):
            sweep = threading.Timer(delay, server.media_file_mgr.remove_orphaned_files)
            sweep.daemon = True
            sweep.start()
        return file

    return content
