"""What the server and a worker say to each other, pickled over the worker's standard input and output."""

from collections.abc import Callable
from typing import Any, NamedTuple


class Begin(NamedTuple):
    """Play the first slice of `work(*inputs, progress)`."""

    job: int
    work: Callable[..., Any]
    inputs: tuple[Any, ...]


class GoOn(NamedTuple):
    """Play another slice of a paused job."""

    job: int


class Drop(NamedTuple):
    """Stop the job, whether it is running or paused."""

    job: int


class Paused(NamedTuple):
    """The job has had its slice."""

    job: int
    progress: float  # from 0 to 1
    expected_work: float  # in all, going by what it has done so far
    keeps_the_worker: bool  # it holds so much memory that no other job should be played beside it


class Ended(NamedTuple):
    """The job is over. One that was dropped has neither an answer nor an error."""

    job: int
    answer: bytes | None = None  # pickled
    error: str = ""


Instruction = Begin | GoOn | Drop
Report = Paused | Ended
