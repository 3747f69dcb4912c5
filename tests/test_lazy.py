from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from threading import Barrier

from warcouncil.lazy import cached_property


@dataclass(frozen=True)
class Meeting:
    """Its property can be worked out only when enough threads are working it out at once."""

    barrier: Barrier

    @cached_property
    def minutes(self):
        self.barrier.wait(5)
        return []


def read_at_once(meetings):
    with ThreadPoolExecutor(len(meetings)) as threads:
        return list(threads.map(lambda meeting: meeting.minutes, meetings))


def test_one_instance_does_not_wait_for_another():
    barrier = Barrier(2)
    first, second = read_at_once([Meeting(barrier), Meeting(barrier)])
    assert first is not second


def test_every_reader_gets_the_one_value_that_is_kept():
    meeting = Meeting(Barrier(2))
    first, second = read_at_once([meeting, meeting])
    assert first is second is meeting.minutes
