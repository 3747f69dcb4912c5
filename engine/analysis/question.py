"""A question that can be sent to another process, and the answers that this process already knows."""

import pickle
import threading
from collections.abc import Callable
from hashlib import sha256
from typing import Any, Generic, TypeVar

from cachetools import LRUCache
from pydantic import BaseModel

from warcouncil.analysis.batch.splitting import Progress, no_progress
from warcouncil.lazy import cached_property

T = TypeVar("T")
MOST_BYTES = 24_000_000  # of answers kept
_BYTES_AN_ENTRY = 400  # for its key and its place in the cache

# Answers are kept pickled, so their size is known and nobody can change one that others share.
_known: LRUCache[str, bytes] = LRUCache(MOST_BYTES, getsizeof=lambda answer: len(answer) + _BYTES_AN_ENTRY)
_lock = threading.Lock()


class Question(Generic[T]):
    """The call `work(*inputs, progress)`, whose result depends on its inputs alone.

    Everyone who asks with the same inputs shares one answer. Its key is a hash of them all, so nobody can reach an
    answer that they could not work out. `finish` then fits the answer to this asker, as by putting their names back.
    """

    def __init__(
        self, work: Callable[..., Any], *inputs: Any, finish: Callable[[Any], T] = lambda answer: answer
    ) -> None:
        self.work, self.inputs, self._finish = work, inputs, finish

    @cached_property
    def key(self) -> str:
        inputs = [each.model_dump_json() if isinstance(each, BaseModel) else repr(each) for each in self.inputs]
        return sha256(repr((self.work.__module__, self.work.__qualname__, inputs)).encode()).hexdigest()

    def work_out(self, progress: Progress = no_progress, **how: Any) -> T:
        """The answer, worked out here and now. `how` is for options that change no figure, such as `cores`."""
        return self._finish(self.work(*self.inputs, progress, **how))

    def known(self) -> T | None:
        """The answer if it has been kept, or else None."""
        pickled = recall(self.key)
        return None if pickled is None else self.read(pickled)

    def read(self, pickled: bytes) -> T:
        """The answer in what one of our workers sent back."""
        return self._finish(pickle.loads(pickled))

    def answer(self) -> T:
        """The known answer. If there is none, it is worked out here and kept."""
        if (known := self.known()) is not None:
            return known
        found = self.work(*self.inputs, no_progress)
        keep(self.key, pickle.dumps(found))
        return self._finish(found)


def recall(key: str) -> bytes | None:
    """The pickled answer to the question with this key, if it has been kept."""
    with _lock:
        return _known.get(key)


def keep(key: str, pickled: bytes) -> None:
    """Keeps an answer. Those least recently used make room for it."""
    with _lock:
        if len(pickled) <= MOST_BYTES // 24:  # one as large as a file of rows would push out many others
            _known[key] = pickled
