"""How much memory a worker's jobs hold. Only Linux says, and small hosts run Linux."""

import ctypes
import mmap
import sys
from pathlib import Path

_TRIM = getattr(ctypes.CDLL(None), "malloc_trim", None) if sys.platform == "linux" else None
_ROOM = 40_000_000  # bytes for paused jobs. A wide piece takes up to 240 MB more, and two workers must fit 1 GB.


class Memory:
    """What this process has taken since this was made."""

    def __init__(self) -> None:
        self._at_first = _resident()

    @property
    def is_short(self) -> bool:
        """Whether there is no room for another job."""
        return _resident() - self._at_first > _ROOM

    def give_back(self, *, always: bool = False) -> None:
        """glibc keeps what a wide batch has freed unless it is asked for it. This asks, if memory is short."""
        if (always or self.is_short) and _TRIM:
            _TRIM(0)


def _resident() -> int:
    if sys.platform != "linux":
        return 0
    return int(Path("/proc/self/statm").read_text().split()[1]) * mmap.PAGESIZE
