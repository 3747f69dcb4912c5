"""Checks the arguments of a public function, so that a slip either works or gets a clear error."""

import inspect
import os
from collections.abc import Callable, Mapping
from functools import wraps
from typing import Annotated, Any, ParamSpec, TypeVar

import numpy as np
from pydantic import ConfigDict, PlainValidator, ValidationError, validate_call
from pydantic_core import PydanticCustomError

from warcouncil.errors import WarCouncilError
from warcouncil.files.loading import load
from warcouncil.scenario.data import Scenario
from warcouncil.text import listed, quoted

Arguments = ParamSpec("Arguments")
Returned = TypeVar("Returned")

# What was wanted, by the type of pydantic's error.
_WANTED = {
    "scenario_type": "a scenario (or its bundled name, file or link)",
    "path_type": "a path",
    "bool_type": "True or False",
    "int_type": "a whole number",
    "float_type": "a number",
    "string_type": "text in quotes",
    "dict_type": "a dict",
    "is_instance_of": "a dict",  # pydantic 2.11 gives this too for a Mapping
}


def _scenario(given: Any) -> Any:
    if isinstance(given, str | os.PathLike):
        return load(given)
    if isinstance(given, Scenario):
        return given
    raise PydanticCustomError("scenario_type", "not a scenario")


def _path(given: Any) -> Any:
    if isinstance(given, str | os.PathLike) and "\0" not in str(given):
        return given
    raise PydanticCustomError("path_type", "not a path")


LOADED = PlainValidator(_scenario)
AnyScenario = Annotated[Scenario, LOADED]  # or its bundled name, file or link
AnyPath = Annotated[str | os.PathLike[str], PlainValidator(_path)]


def without_numpy(value: Any) -> Any:
    """A copy of `value` in which NumPy's and pandas's values are Python's own, however deep they lie.

    An array or a series becomes a list, and a frame becomes a list with a dict for each row.
    """
    if type(value) in (float, int, str):  # a Harvest series has over 100,000 of them
        return value
    if hasattr(type(value), "iterrows"):  # known by its methods, as pandas is slow to import
        value = value.to_dict("records")
    if isinstance(value, np.generic | np.ndarray) or hasattr(type(value), "to_list"):
        value = value.tolist()
    if isinstance(value, Mapping):
        return {without_numpy(key): without_numpy(inner) for key, inner in value.items()}
    if type(value) in (list, tuple):
        return type(value)(without_numpy(inner) for inner in value)
    return value


def _plain(value: Any) -> Any:
    """The value without NumPy, and as an int if it is a whole number such as 1e6."""
    value = without_numpy(value)
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _explained(error: ValidationError, name: str) -> WarCouncilError:
    """The first argument's faults, as one sentence. A file or link that would not load has its own."""
    first, *_ = faults = error.errors()
    if isinstance(cause := first.get("ctx", {}).get("error"), WarCouncilError):
        return cause
    wanted = dict.fromkeys(_WANTED[fault["type"]] for fault in faults if fault["loc"][0] == first["loc"][0])
    given = first["input"]
    is_plain = isinstance(given, str | int | float | list | tuple | dict | None)
    described = quoted(given) if is_plain else f"this {type(given).__name__}"
    return WarCouncilError(f"{name}: {described} is not {listed(wanted, 'or')}.")


def checked(function: Callable[Arguments, Returned]) -> Callable[Arguments, Returned]:
    """The function, raising a WarCouncilError that names any argument which does not fit its annotation.

    NumPy's numbers become Python's, and None stands for the default.
    """
    signature = inspect.signature(function)
    validated = validate_call(config=ConfigDict(strict=True, defer_build=True))(function)

    @wraps(function)
    def call(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Returned:
        given = signature.bind(*args, **kwargs)
        for name, value in given.arguments.items():
            default = signature.parameters[name].default
            given.arguments[name] = default if value is None and default is not signature.empty else _plain(value)
        try:
            return validated(*given.args, **given.kwargs)
        except ValidationError as error:
            if error.title != function.__qualname__:  # it is not about the arguments
                raise
            place = error.errors()[0]["loc"][0]
            raise _explained(error, list(signature.parameters)[place] if isinstance(place, int) else place) from None

    return call
