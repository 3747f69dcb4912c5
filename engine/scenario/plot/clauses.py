"""Clauses: the conditions that an event can wait for, and the effects that it can have.

Each is one field of `When`, `ArmyEffect`, `Effect` or `ScriptedEvent`, marked with a `Clause`. Its words, its line in
the form and its lever come from that mark. `rules/battle/conditions.py` and `effects.py` have the code that plays it.
"""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from string import Formatter
from typing import Any, Literal, NamedTuple, TypeVar, get_args

from pydantic import BaseModel
from pydantic.fields import FieldInfo

from warcouncil.scenario.fields import holds, mark, words
from warcouncil.scenario.heroes import SIDES, Side
from warcouncil.scenario.plot.references import Names

Joint = Literal["from", "once", "unless", "with"]


class Wording(NamedTuple):
    """What a clause's words can draw on, besides its own value."""

    armies: Mapping[Side, str]  # as they are called in mid-sentence, as are the commanders
    commanders: Mapping[Side, str]
    owner: Any  # the model that holds the clause
    army: str = ""  # for a clause of `ArmyEffect`, the one that it changes


@dataclass(frozen=True, kw_only=True, eq=False)
class Clause:
    """A clause counts only while its field is not at its default.

    `words` gives its phrase, or a list of them, from its value. A name in that value is already in words.

    `line` is its line in the form, with a picker in place of each blank:
    - {value} picks a number or a name;
    - {army} or {commander} picks a side: the value, or else whose `ArmyEffect` it is;
    - {added|taken off} picks a number's sign, in those two sets of words.
    With None for a line, the form has code of its own for the clause.
    """

    words: Callable[[Any, Wording], str | list[str]]
    line: str | None
    lever: str | None  # what the lever that moves its number is called, if it has one
    step: int = 1  # of that lever
    button: str = ""  # the label of the button that adds its `line`
    usual: Any = None  # the value that the button gives; a name is the first that will do


@dataclass(frozen=True, kw_only=True, eq=False)
class Condition(Clause):
    joint: Joint  # the word that leads to it in an event's sentence


C = TypeVar("C", bound=Clause)


def clauses_of(model: type[BaseModel], kind: type[C], *, but: Collection[str] = ()) -> dict[str, C]:
    """The mark of this kind on each of the model's fields, except those named in `but`. Raises if any lacks a part."""
    found = {}
    for key, field in model.model_fields.items():
        if key in but:
            continue
        if not (clause := mark(field, kind)):
            raise TypeError(f"{model.__name__}.{key} needs a {kind.__name__}, to give it words and a line in the form.")
        if fault := next(_faults(clause, field), None):
            raise TypeError(f"{model.__name__}.{key} {fault}.")
        found[key] = clause
    return found


def _faults(clause: Clause, field: FieldInfo) -> Iterator[str]:
    is_a_name = mark(field, Names) is not None
    if holds(field, str) and not is_a_name:
        yield "holds text, so it needs a Names mark, or it could give a secret away"
    if isinstance(clause, Condition) and clause.joint not in get_args(Joint):
        yield f"needs one of these for its joint: {', '.join(get_args(Joint))}"
    if clause.lever and not holds(field, int):
        yield "has a lever, but no number for it to move"
    if clause.line is None:
        return
    blanks = {blank for _, blank in pieces(clause.line) if blank}
    if unknown := {blank for blank in blanks if "|" not in blank} - {"value", "army", "commander"}:
        yield f"has a blank that the form cannot draw: {min(unknown)}"
    if holds(field, tuple) or words(field) not in ([], list(SIDES)):
        yield "is no number, switch, side or name, so its line needs code of its own"
    if (holds(field, int) or is_a_name) != ("value" in blanks):
        yield "must have {value} in its line if it is a number or a name, and not otherwise"
    if words(field) and not blanks & {"army", "commander"}:
        yield "needs {army} or {commander} in its line, to pick the side"
    if not clause.button or (not is_a_name and clause.usual in (None, field.default)):
        yield "needs a button to add it, and a usual value that is not its default"


def pieces(line: str) -> list[tuple[str, str]]:
    """A clause's line as pairs: some words, and the blank that follows them. Either may be empty."""
    return [(text.strip(), blank or "") for text, blank, _, _ in Formatter().parse(line)]


def in_use(model: BaseModel, clauses: Mapping[str, Clause]) -> dict[str, Any]:
    """The value of each of these clauses that the model has, by its key."""
    values, defaults = vars(model), _defaults(type(model))
    return {key: values[key] for key in clauses if values[key] != defaults[key]}


@cache
def _defaults(model: type[BaseModel]) -> dict[str, Any]:
    return {key: field.default for key, field in model.model_fields.items()}


def check_covered(clauses: Collection[str], table: Collection[str], name: str) -> None:
    """Raises unless the table of this `name` has one entry for each of the clauses, and no other."""
    if unmatched := set(clauses) ^ set(table):
        raise TypeError(f"Each clause needs both its field and an entry in {name}: {', '.join(sorted(unmatched))}.")
