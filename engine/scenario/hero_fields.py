"""A hero's fields, for the form, the grid, a sheet, its preview and the correction at the table.

They come from the models, so a field that is added to `Hero` appears in all of these with no change here. One of a
kind that they cannot show is refused on import.
"""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from pydantic.fields import FieldInfo

from warcouncil.scenario.fields import holds, inner_model, limit, say, words
from warcouncil.scenario.heroes import Hero, Tactics

# The parts of a hero's form. What is on the "card" shows while the form is closed.
Part = Literal["card", "who", "figures", "unit's tactics", "own tactics", "gambits", "slots"]


class Layout(NamedTuple):
    """Where a field is shown."""

    part: Part
    width: int = 0  # of its column in the grid, in characters; 0 for no column
    heading: str = ""  # for a column, if the field's title is too long
    at_the_table: bool = False  # whether "Correct a hero" has it


_UNLISTED = Layout("figures", 6, at_the_table=True)
_UNLISTED_TACTIC = Layout("own tactics")
_LISTED = {  # in the order shown
    "name": Layout("who", 10, at_the_table=True),
    "character_class": Layout("who"),
    "level": Layout("who"),
    "attack_bonus": Layout("figures", 3, "Attack", at_the_table=True),
    "armor_class": Layout("figures", 3, "AC", at_the_table=True),
    "hit_points": Layout("figures", 4, "HP", at_the_table=True),
    "wounds": Layout("figures", 3),
    "healing": Layout("figures", 3, at_the_table=True),
    "spent_healing": Layout("figures"),
    "renown": Layout("figures"),
    "group": Layout("who", 6),
    "traits": Layout("gambits", 8),
    "save_chance": Layout("gambits"),
    "shot_chance": Layout("gambits"),
    "spell_slots": Layout("slots"),
    "spent_slots": Layout("slots"),
    "side": Layout("who", 9),
    "secret": Layout("card", 1),
    "engagement": Layout("card"),
    **dict.fromkeys(("when_winning", "when_losing", "fights", "gambits"), Layout("unit's tactics")),
}


def checked_fields(own: Mapping[str, FieldInfo], tactics: Mapping[str, FieldInfo]) -> dict[str, FieldInfo]:
    """The fields of a hero and of their tactics, by key. Raises TypeError for one that cannot be shown."""
    if twice := sorted(own.keys() & tactics.keys()):
        raise TypeError(f"Hero and Tactics both have `{twice[0]}`, but they share one row of a sheet. Rename one.")
    fields = {key: field for key, field in {**own, **tactics}.items() if key != "tactics"}
    for key, field in fields.items():
        if lack := _what_it_lacks(field):
            raise TypeError(f"The hero's field `{key}` needs {lack}.")
    return fields


def _what_it_lacks(field: FieldInfo) -> str:
    is_text = holds(field, str)
    if (
        inner_model(field)
        or holds(field, dict)
        or not (is_text or holds(field, int) or holds(field, bool) or words(field))
    ):
        return "to be a whole number, a switch, text, a fixed word, or a tuple of numbers or of text"
    if not (field.title and field.description):
        return "a title and help: declare it with `number`, `switch`, `described` or `up_to`"
    if holds(field, int) and None in (limit(field, "ge"), limit(field, "le")):
        return "a range: declare it with `number`"
    if is_text and not limit(field, "max_length"):
        return "a greatest length: give it the type `LabelText`"
    can_be_empty = holds(field, type(None)) or holds(field, tuple) or is_text
    if can_be_empty and not field.is_required() and field.default not in (None, (), ""):
        return "an empty default, as an empty cell of a sheet gives the default"
    return ""


FIELDS = checked_fields(Hero.model_fields, Tactics.model_fields)
LAYOUTS = _LISTED | {
    key: _UNLISTED_TACTIC if key in Tactics.model_fields else _UNLISTED for key in FIELDS if key not in _LISTED
}


def keys_in(part: Part) -> list[str]:
    """The keys of the fields in this part of the form."""
    return [key for key, layout in LAYOUTS.items() if layout.part == part]


def heading_of(key: str) -> str:
    """What the grid and the preview put above this field's column."""
    return LAYOUTS[key].heading or str(FIELDS[key].title)


def flat(hero: Hero) -> dict[str, Any]:
    """The value of each of `FIELDS` for this hero."""
    values = dict(hero) | dict(hero.tactics)
    return {key: values[key] for key in FIELDS}


def cell_text(key: str, value: Any) -> str:
    """A field's value as the grid and the preview show it. A switch is "yes" or empty."""
    if value is None or isinstance(value, bool):
        return "yes" if value else ""
    if isinstance(value, tuple):
        return ", ".join(map(str, value))
    return say(value) if words(FIELDS[key]) else str(value)
