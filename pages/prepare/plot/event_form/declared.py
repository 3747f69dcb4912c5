"""A clause's line in the form, drawn from what the model declares of it."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from pydantic.fields import FieldInfo

from warcouncil.pages.prepare.plot.event_form.sentence import EventEditor, Offers, SentenceLine, clause
from warcouncil.reports.words import names
from warcouncil.reports.words.events import named_words
from warcouncil.scenario.fields import field_at, limit, mark, value_at, words
from warcouncil.scenario.heroes import SIDES
from warcouncil.scenario.plot.clauses import Clause, check_covered, pieces
from warcouncil.scenario.plot.events import ScriptedEvent
from warcouncil.scenario.plot.milestones import nameable, named
from warcouncil.scenario.plot.references import Names, Reference

EventPath = tuple[str, ...]  # to a field, from the event
# For each clause that declares no line, what draws its lines and gives the buttons that would add more.
OwnLines = dict[str, Callable[[EventEditor], Offers]]


def check_lines(clauses: Mapping[str, Clause], own_lines: OwnLines) -> None:
    """Raises if the form would leave a clause out."""
    check_covered([key for key, each in clauses.items() if each.line is None], own_lines, "_OWN_LINES")


def declared_lines(editor: EventEditor, declared: Clause, paths: Sequence[EventPath]) -> Offers:
    """Draws a clause at each of its paths where the event has it. An effect on an army has a path for each side."""
    field = field_at(ScriptedEvent, paths[0])
    free = [path for path in paths if value_at(editor.event, path) == field.default]
    for path in paths:
        if path not in free:
            _line(editor, field, str(declared.line), path, free)
    usual = declared.usual
    if marked := mark(field, Names):
        usual = next((each.name for each in nameable(editor.scenario, marked)), None)
    return {declared.button: _keys(free[0], usual)} if free and usual is not None else {}


def _keys(path: EventPath, value: Any) -> dict[str, Any]:
    """The value at this path, written as in a scenario file."""
    return {path[0]: _keys(path[1:], value) if path[1:] else value}


def _line(editor: EventEditor, field: FieldInfo, template: str, path: EventPath, free: Sequence[EventPath]) -> None:
    value, title = value_at(editor.event, path), str(field.title)
    signs = next((blank.split("|") for _, blank in pieces(template) if "|" in blank), None)

    def set_to(new: Any) -> None:
        editor.change(_keys(path, new))

    def give_to(side: str) -> None:
        editor.change(_keys(path, field.default) | _keys((side, *path[1:]), value))

    with clause(editor, " ".join(path), _keys(path, field.default)) as line:
        for text, blank in pieces(template):
            if text:
                line.words(text)
            if blank == "value" and (marked := mark(field, Names)):
                _name(editor, line, title, Reference(path, value, marked), set_to)
            elif blank == "value" and signs:
                line.number(title, abs(value), 1, limit(field, "le"), lambda size: set_to(size if value > 0 else -size))
            elif blank == "value":
                line.box(editor.target(*path))
            elif signs and "|" in blank:
                line.choice("More or fewer", {abs(value): signs[0], -abs(value): signs[1]}, value, set_to)
            elif blank and words(field):
                line.choice(title, _sides(editor, blank), value, set_to)
            elif blank:
                allowed = {each[0] for each in (path, *free)}
                sides = {side: called for side, called in _sides(editor, blank).items() if side in allowed}
                line.choice("Army" if blank == "army" else title, sides, path[0], give_to)


def _sides(editor: EventEditor, blank: str) -> dict[str, str]:
    """What to call each side in the picker for an army, or for a commander."""
    called = names.army if blank == "army" else names.commander
    return {side: called(editor.scenario, at) for at, side in enumerate(SIDES)}


def _name(
    editor: EventEditor, line: SentenceLine, title: str, reference: Reference, set_to: Callable[[str], None]
) -> None:
    options = {each.name: named_words(each) for each in nameable(editor.scenario, reference.names)}
    line.choice(title, options, named(editor.scenario, reference).name, set_to)
