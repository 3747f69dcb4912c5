"""The fields that name a hero, champion, gambit or event. Checks, renames and secrecy all follow from their mark."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal, NamedTuple, TypeVar

from pydantic import BaseModel

from warcouncil.scenario.fields import holds, inner_model, mark, value_at

M = TypeVar("M", bound=BaseModel)


@dataclass(frozen=True)
class Names:
    """Marks a field that holds one name, or a list of them. A milestone is an event, a timed mission or a champion."""

    what: Literal["hero", "allied hero", "gambit", "milestone"]
    lost: str  # what the GM is told of the event once the thing is removed, with {} for its name

    @property
    def of_a_hero(self) -> bool:
        return self.what in ("hero", "allied hero")


class Reference(NamedTuple):
    """One name in a marked field."""

    path: tuple[str, ...]  # of the field
    name: str
    names: Names


@cache
def _marked_fields(model: type[BaseModel]) -> list[tuple[tuple[str, ...], Names]]:
    found: list[tuple[tuple[str, ...], Names]] = []
    for key, field in model.model_fields.items():
        if names := mark(field, Names):
            found.append(((key,), names))
        elif (inner := inner_model(field)) and not holds(field, tuple):
            found += [((key, *path), names) for path, names in _marked_fields(inner)]
    return found


def references(model: BaseModel) -> Iterator[Reference]:
    """Every name that an event, or a part of one, uses for something else in the scenario."""
    for path, names in _marked_fields(type(model)):
        if value := value_at(model, path):
            yield from (Reference(path, name, names) for name in (value if isinstance(value, tuple) else (value,)))


def with_names(model: M, new_names: Mapping[Reference, str | None]) -> M:
    """A copy in which each of these references has its new name, or is left out if that is None."""
    for path, names in _marked_fields(type(model)):
        value = value_at(model, path)
        if isinstance(value, tuple):
            value = tuple(new for name in value if (new := new_names.get(Reference(path, name, names), name)))
        else:
            value = new_names.get(Reference(path, value, names), value)
        model = _with(model, path, value)
    return model


def _with(model: M, path: tuple[str, ...], value: Any) -> M:
    key, rest = path[0], path[1:]
    return model.model_copy(update={key: _with(getattr(model, key), rest, value) if rest else value})
