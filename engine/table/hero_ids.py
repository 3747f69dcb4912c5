"""The heroes whom an event, a question or a move names. Each keeps them in fields with a few agreed names."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any, TypeVar

from pydantic import BaseModel

T = TypeVar("T")

_FIELDS = ("hero", "who", "others", "join", "taker", "receivers", "patient")


def _named(thing: Any) -> dict[str, Any]:
    return {key: value for key, value in vars(thing).items() if key in _FIELDS and value is not None}


def heroes_in(thing: Any) -> Iterator[int]:
    """The place of each hero whom this event, question or move names."""
    for value in _named(thing).values():
        yield from value if isinstance(value, tuple) else (value,)


def renumbered(thing: T, number: Callable[[int], int]) -> T:
    """A copy in which each hero has the `number` that the function gives them."""
    changes = {
        key: tuple(map(number, value)) if isinstance(value, tuple) else number(value)
        for key, value in _named(thing).items()
    }
    copy: Any = thing
    return copy.model_copy(update=changes) if isinstance(copy, BaseModel) else replace(copy, **changes)  # type: ignore[return-value]
