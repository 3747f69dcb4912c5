"""What the models say about their own fields: nested models, ranges and fixed words."""

from collections.abc import Iterator, Sequence
from typing import Any, Literal, TypeVar, get_args, get_origin

from pydantic import BaseModel
from pydantic.fields import FieldInfo

from warcouncil.scenario.base import spoken
from warcouncil.scenario.mechanics import MECHANICS

Path = tuple[str | int, ...]
T = TypeVar("T")

_SPOKEN = {
    "when_healthy": "When healthy",
    "total": "The total",
    "each_die": "Each die",
    "after_roll": "After the roll",
    "before_roll": "Before the roll",
    "chart_roll": "The chart roll",
    "whole_turn": "The whole turn",
    "field": "An open field",
    "holding_walls": "Holding walls",
    "storming_walls": "Storming walls",
    "retreat": "Covering a retreat",
    "half_level": "Half level",
    "level": "Full level",
    "none": "Neither",
    "free": "Their choice",
} | {name: mechanic.title for name, mechanic in MECHANICS.items()}


def _parts(annotation: Any) -> Iterator[Any]:
    """A type annotation, and every type nested in it."""
    yield annotation
    for part in get_args(annotation):
        yield from _parts(part)


def inner_model(field: FieldInfo) -> type[BaseModel] | None:
    """The model that the field holds, alone or in a list, if it holds one."""
    models = (part for part in _parts(field.annotation) if isinstance(part, type))
    return next((model for model in models if issubclass(model, BaseModel)), None)


def field_at(model: type[BaseModel], path: Sequence[str | int]) -> FieldInfo:
    """The field that `path` leads to; list positions and table keys along the way are passed over."""
    field, inside = FieldInfo(annotation=model), model.model_fields
    for step in path:
        if step in inside:
            field = inside[str(step)]
            inner = inner_model(field)
            inside = inner.model_fields if inner else {}
    return field


def limit(field: FieldInfo, name: Literal["ge", "le", "lt", "max_length"]) -> Any:
    """The field's least value, greatest value or greatest length, or None. A list falls back on its items' limit."""
    nested = (rule for part in _parts(field.annotation) if isinstance(part, FieldInfo) for rule in part.metadata)
    return next((getattr(rule, name) for rule in (*field.metadata, *nested) if hasattr(rule, name)), None)


def mark(field: FieldInfo, kind: type[T]) -> T | None:
    """The mark of this kind in the field's `Annotated`, if it has one."""
    return next((each for each in field.metadata if isinstance(each, kind)), None)


def words(field: FieldInfo) -> list[str]:
    """The fixed words that the field allows, if it is that kind."""
    return [word for part in _parts(field.annotation) if get_origin(part) is Literal for word in get_args(part)]


def holds(field: FieldInfo, kind: type) -> bool:
    """Whether this type is the field's, or any part of it: a list of numbers holds both `tuple` and `int`."""
    return any(part is kind or get_origin(part) is kind for part in _parts(field.annotation))


def value_at(model: Any, path: Path) -> Any:
    """The value that `path` leads to, through keys and list positions."""
    for step in path:
        model = model[step] if isinstance(step, int) else getattr(model, step)
    return model


def say(word: str) -> str:
    """A fixed word as a control or a table shows it."""
    return _SPOKEN.get(word) or spoken(word)


def shown(field: FieldInfo, value: Any) -> str:
    """A field's value in words."""
    if isinstance(value, bool):
        return "On" if value else "Off"
    if isinstance(value, tuple):
        return ", ".join(map(str, value)) or "None"
    if isinstance(value, int):
        return f"{value:,}"
    if value in (None, ""):
        return "None"
    return say(value) if value in words(field) else str(value)
