"""Holds a screen's request until its table has something new, so a move shows at once and idling is cheap."""

import asyncio
import time
from math import inf

from starlette.concurrency import run_in_threadpool

from warcouncil.errors import WarCouncilError
from warcouncil.server.store.keys import code_in
from warcouncil.server.store.tables import Tables
from warcouncil.server.workers.pool import PATIENCE, Job

HOLD = PATIENCE - 0.5  # seconds, after which the screen asks again, and so still counts as waiting for its forecast
_TICK = 0.05


class News:
    """Lets requests wait for a change to a table. They hold no thread, and share each query of the revisions."""

    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._look: asyncio.Task[dict[str, int]] | None = None

    async def wait(self, code: str, seen: int, forecast: Job | None = None) -> None:
        """Returns once the table has passed the revision `seen` or its `forecast` is there, or else after HOLD."""
        code, deadline = code_in(code), time.monotonic() + HOLD
        while time.monotonic() < deadline and not (forecast and forecast.is_over):
            if not self._look or self._look.done():
                self._look = asyncio.create_task(self._revisions())
            if (await asyncio.shield(self._look)).get(code, inf) > seen:
                return

    async def _revisions(self) -> dict[str, int]:
        await asyncio.sleep(_TICK)
        try:
            return await run_in_threadpool(self._tables.recent_revisions)
        except WarCouncilError:  # each request then meets the same trouble itself, and reports it
            return {}
