"""Fits the arguments of a public function to its annotations, so that a slip either works or gets a clear error."""

import inspect
import os
from collections.abc import Callable, Mapping
from functools import wraps
from types import UnionType
from typing import Any, ParamSpec, SupportsFloat, TypeVar, Union, get_args, get_origin, get_type_hints

import numpy as np

from warcouncil.errors import WarCouncilError
from warcouncil.files.loading import load
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.harvest import HarvestScenario
from warcouncil.text import listed, quoted

Arguments = ParamSpec("Arguments")
Returned = TypeVar("Returned")

_IN_WORDS: dict[type, str] = {
    BattleScenario: "a scenario (or its bundled name, file or link)",
    HarvestScenario: "a scenario (or its bundled name, file or link)",
    bool: "True or False",
    int: "a whole number",
    float: "a number",
    str: "text in quotes",
    os.PathLike: "a path",
    Mapping: "a dict",
}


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


def _kinds(annotation: Any) -> list[Any]:
    """The classes that an annotation allows: `str | os.PathLike[str]` gives str and os.PathLike."""
    if isinstance(annotation, TypeVar):
        return _kinds(annotation.__bound__ or Any)
    if get_origin(annotation) in (Union, UnionType):
        return [kind for option in get_args(annotation) for kind in _kinds(option)]
    return [get_origin(annotation) or annotation]


def _as_kind(value: Any, kind: type) -> Any:
    """`value` as one of this kind, where there is no doubt what was meant. Otherwise, None."""
    if isinstance(value, bool) and kind in (int, float):
        return None  # to Python, True is a number
    if isinstance(value, kind):
        return value
    if kind in (BattleScenario, HarvestScenario) and isinstance(value, str | os.PathLike):
        return load(value)
    if kind is int and isinstance(value, float) and value.is_integer():
        return int(value)  # such as 1e6
    if kind is float and isinstance(value, SupportsFloat):
        return value if isinstance(value, int) else float(value)
    if kind is bool and isinstance(value, int):
        return bool(value)
    if kind is os.PathLike and isinstance(value, bytes):
        return os.fsdecode(value)
    return None


def _fitted(argument: inspect.Parameter, annotation: Any, value: Any) -> Any:
    """What to pass for this argument in place of `value`."""
    if value is None and argument.default is not argument.empty:
        return argument.default
    value = without_numpy(value)
    kinds = [kind for kind in _kinds(annotation) if kind is not type(None)]
    if Any in kinds or not all(isinstance(kind, type) for kind in kinds):
        return value
    for kind in kinds:
        if (fitting := _as_kind(value, kind)) is not None:
            return fitting
    wanted = dict.fromkeys(_IN_WORDS.get(kind, f"a {kind.__name__}") for kind in kinds)
    raise WarCouncilError(f"{argument.name}: {_described(value)} is not {listed(wanted, 'or')}.")


def _described(value: Any) -> str:
    if isinstance(value, str | int | float | list | tuple | dict | None):
        return quoted(value)
    return f"this {type(value).__name__}"


def checked(function: Callable[Arguments, Returned]) -> Callable[Arguments, Returned]:
    """The function, with each argument first fitted to its annotation.

    A name, path or link is loaded where a scenario is wanted, NumPy's numbers become Python's, and None stands for
    the default. Anything else of the wrong type raises a WarCouncilError that names the argument.
    """
    signature = inspect.signature(function)
    annotations = get_type_hints(function, localns={"DataFrame": Any})  # pandas is imported only when it is used

    @wraps(function)
    def call(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Returned:
        given = signature.bind(*args, **kwargs)
        for name, value in given.arguments.items():
            given.arguments[name] = _fitted(signature.parameters[name], annotations.get(name, Any), value)
        return function(*given.args, **given.kwargs)

    return call
