"""Checks data against a model, and turns the first fault into one message a GM can act on."""

from collections.abc import Sequence
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError
from pydantic.fields import FieldInfo
from pydantic_core import ErrorDetails

from warcouncil.errors import WarCouncilError, nearest
from warcouncil.scenario.fields import Path, field_at, inner_model, limit, words
from warcouncil.text import listed, plain, quoted

M = TypeVar("M", bound=BaseModel)

_EXPECTED = {
    "bool_type": "true or false, without quotes",
    "string_type": "text in quotes",
    "string_unicode": "valid Unicode text",
    "string_pattern_mismatch": "up to 40 letters, digits and underscores",
    "tuple_type": "a list",
    "dict_type": "a table of keys and values",
    "model_type": "a table of keys and values",
}


class FaultError(WarCouncilError):
    """A fault in some data. It keeps the `path` apart from the `cause`, so that a sheet can name a cell instead."""

    def __init__(self, path: Path, cause: str, place: str = "") -> None:
        super().__init__(f"{place}: {cause}" if place else cause)
        self.path, self.cause = path, cause


def validated(model: type[M], data: Any) -> M:
    """The data as an instance of the model. Raises FaultError for the first thing wrong with it."""
    try:
        return model.model_validate(data)
    except ValidationError as error:
        faults = error.errors(include_url=False)
        # A misspelt key also shows up as a missing one, and the misspelling is the cause.
        fault = next((fault for fault in faults if fault["type"] == "extra_forbidden"), faults[0])
        if isinstance(own := fault.get("ctx", {}).get("error"), FaultError):
            raise own from None  # a check of the whole model, which knows the place better
        raise FaultError(fault["loc"], _cause(model, fault), _place(fault["loc"], data)) from None


def _place(path: Sequence[str | int], data: Any) -> str:
    """The key path, counting list entries from 1, with the names of the entries it runs through."""
    place, owners = "", []
    for step in path:
        if isinstance(step, int):
            place += f"[{step + 1}]"
            data = data[step] if isinstance(data, list | tuple) and step < len(data) else None
            name = data.get("name", data.get("label")) if isinstance(data, dict) else None
            if isinstance(name, str) and name.strip():
                owners.append(plain(name[:40]))
        elif step != "[key]":
            place += f".{plain(step[:60])}"
            data = data.get(step) if isinstance(data, dict) else None
    place = place.removeprefix(".")
    return f"{place} ({', '.join(owners)})" if owners else place


def _cause(model: type[BaseModel], fault: ErrorDetails) -> str:
    """What is wrong, and what is allowed, in place of pydantic's own words."""
    kind, value, context = fault["type"], fault["input"], fault.get("ctx", {})
    field = field_at(model, fault["loc"])
    match kind:
        case "value_error":
            return str(context["error"])
        case "missing":
            return "this is required, but missing."
        case "extra_forbidden":
            owner = inner_model(field_at(model, fault["loc"][:-1])) or model
            return f"there is no such key. {nearest(str(fault['loc'][-1]), owner.model_fields)}"
        case "union_tag_invalid" | "union_tag_not_found" | "model_attributes_type":
            return "this is not a kind of entry that War Council knows."
        case "too_long":
            return f"{len(value):,} entries are too many; the limit is {context['max_length']}."
        case "too_short":
            return f"{len(value)} entries are too few; it needs {context['min_length']}."
        case "string_too_long":
            return f"{len(value):,} characters are too many; the limit is {context['max_length']:,}."
        case "string_too_short":
            return "this cannot be empty."
        case "literal_error" if words(field):
            allowed = listed(map(quoted, words(field)), "or")
        case "int_type" | "greater_than_equal" | "less_than_equal" | "less_than" if limit(field, "ge") is not None:
            allowed = _whole_number(field)
        case _ if kind in _EXPECTED:
            allowed = _EXPECTED[kind]
        case _:
            return f"{quoted(value)} is not allowed. {plain(fault['msg'][:200])}."
    return f"{quoted(value)} is not allowed; use {allowed}."


def _whole_number(field: FieldInfo) -> str:
    least, most = limit(field, "ge"), limit(field, "le")
    if (beyond := limit(field, "lt")) is not None:
        most = beyond - 1
    return f"a whole number of {least:,} or more" if most is None else f"a whole number from {least:,} to {most:,}"
