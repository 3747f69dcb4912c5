"""The limits on shared tables. docs/host/hosting.md states each."""

import threading
import time
from collections import deque
from collections.abc import Callable, Hashable
from ipaddress import IPv6Address, ip_address, ip_network

from cachetools import LRUCache

from warcouncil.server.store.refusals import LimitError

MOST_TABLES = 500  # in one database
MOST_KILOBYTES = 256  # of one battle's token
DAYS_KEPT = 60  # after a table's last change
ORDERS_A_TURN = 1000  # after which only the GM can give more
MOVES_A_MINUTE = 240  # at one table: from its GM, and from each sender among its players
NEW_TABLES_AN_HOUR = 20  # from one sender
WRONG_CODES_A_MINUTE = 20  # from one sender

_MOST_SENDERS = 5000  # that one `RateLimit` remembers


def sender(address: str | None, device: str) -> str:
    """Whose allowance an act comes out of: its `address` on the internet or, if that is not known, its `device`.

    A host's proxy may give every visitor the same private address, or none. `device` is anything that tells them apart.
    """
    try:
        known = ip_address(address or "")
    except ValueError:
        return device
    if isinstance(known, IPv6Address):
        known = known.ipv4_mapped or known
    if not known.is_global:
        return device
    return str(ip_network((known, 64), strict=False) if known.version == 6 else known)  # a home has a whole /64


class RateLimit:
    """Allows each sender `most` acts in any `seconds`. It counts in memory, so each replica counts its own."""

    def __init__(self, most: int, seconds: int, refusal: str, clock: Callable[[], float] = time.time) -> None:
        self._most, self._seconds, self._refusal, self._clock = most, seconds, refusal, clock
        self._times: LRUCache[Hashable, deque[float]] = LRUCache(_MOST_SENDERS)
        self._lock = threading.RLock()

    def check(self, sender: Hashable) -> None:
        """Raises if the sender has no act left."""
        with self._lock:
            times = self._times.get(sender)
            if times and len(times) == self._most and times[0] > self._clock() - self._seconds:
                raise LimitError(self._refusal)

    def spend(self, sender: Hashable) -> None:
        """Counts one act, or raises if the sender has none left."""
        with self._lock:
            self.check(sender)
            self._times.setdefault(sender, deque(maxlen=self._most)).append(self._clock())
