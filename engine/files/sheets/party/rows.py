"""Turns each row of a party's sheet into a hero."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar

from warcouncil.errors import WarCouncilError
from warcouncil.files.sheets.lines import SheetLine
from warcouncil.files.sheets.party.cells import (
    both_armours,
    figure_in,
    has_remark,
    has_two_armours,
    hit_points_in,
    is_empty,
    levels_in,
    slots_in,
    slots_left_of_totals,
    slots_of_one_level,
    value_of,
)
from warcouncil.files.sheets.party.headings import SLOT_COLUMNS
from warcouncil.files.sheets.party.reading import Armor, Kept, hero_of
from warcouncil.scenario.fields import holds, limit
from warcouncil.scenario.hero_fields import FIELDS
from warcouncil.scenario.heroes import MOST_LEVELS, Hero
from warcouncil.scenario.presets import (
    ClassLevel,
    UnknownClassError,
    attack_bonus_of,
    classes_in,
    healing_of,
    levels_beside_classes,
    traits_of,
)
from warcouncil.scenario.slots import slots_from_counts
from warcouncil.scenario.validation import FaultError

T = TypeVar("T")

THAC0_WITH_NO_BONUS = 19


@dataclass(frozen=True)
class Choices:
    """How to read what a sheet leaves open."""

    slots_as_counts: bool | None = None  # whether "4/3/2" counts the slots of each level; None guesses
    attack_from_class: bool = False  # even where the sheet gives an attack bonus
    likened: Mapping[str, str] = field(default_factory=dict)  # the known class that stands in for each unknown one
    armor: Armor = "ascending"  # the battle's, which is taken from a sheet that gives both ways
    columns: Mapping[int, str] = field(default_factory=dict)  # the key at each place, overruling its heading
    cells: Mapping[tuple[int, int], str] = field(default_factory=dict)  # other text for the cell at each address


def may_count_slots(cell: str, *, saved_by_us: bool) -> bool:
    """Whether a cell's numbers could count the slots of each level. We save each slot's level, and use no slash."""
    return "/" in cell or not saved_by_us


class RowReader:
    """Reads heroes from the rows under one heading, and notes for whom it had to work out or keep a value."""

    def __init__(self, columns: Mapping[str, int], choices: Choices, *, saved_by_us: bool = False) -> None:
        self.columns, self.choices, self.saved_by_us = columns, choices, saved_by_us
        self.from_class: list[str] = []
        self.over_maximum: list[str] = []
        self.remarks: list[str] = []
        self.gifts_from_class: list[str] = []  # those whose traits and healing do, but not their attack bonus
        self.kept = Kept()
        self.gives_both_armours = False  # in every row
        self.slots_are_left_of_totals = False  # so that "2/4" is four slots, two of them spent

    def hero(self, line: SheetLine, before: Hero | None, name: str = "") -> Hero:
        """The hero in this row. If they were there `before`, they keep what the sheet has no column for.

        A `name` takes the place of the one that is written.
        """
        values = self._written(line) | ({"name": name} if name else {})
        name = values.get("name", "")
        self._add_hit_points(line, values)
        self._add_slots_by_level(line, values)
        if self._text(line, "thac0") and "attack_bonus" not in values:
            values["attack_bonus"] = THAC0_WITH_NO_BONUS - self._read(line, "thac0", figure_in)
        self._remember_class(line, values)
        if self._text(line, "character_class") and (self.choices.attack_from_class or "attack_bonus" not in values):
            self._add_class(line, values, before)
            self.from_class.append(name)
        elif not before:
            with suppress(WarCouncilError):  # the sheet has all that is required without its class
                self._add_gifts(values, self._classes(line), None)
                if values.get("healing") and "healing" not in self.columns:
                    self.gifts_from_class.append(name)
        if before:
            optional = [key for key, about in FIELDS.items() if key in self.columns and not about.is_required()]
            self.kept.add(values, before, cleared=optional)
        try:
            return hero_of(values)
        except FaultError as fault:
            raise self._placed(line, fault) from None

    def _text(self, line: SheetLine, key: str) -> str:
        text = line.cell(self.columns[key]) if key in self.columns else ""
        return "" if key != "name" and is_empty(text) else text

    def _read(self, line: SheetLine, key: str, read: Callable[..., T], *args: Any, **options: Any) -> T:
        """What `read` makes of this key's cell. Its error gains the cell's place."""
        try:
            return read(self._text(line, key), *args, **options)
        except UnknownClassError as error:
            raise UnknownClassError(error.typed, str(line.fault(self.columns[key], ""))) from None
        except WarCouncilError as error:
            raise line.fault(self.columns[key], str(error)) from None

    def _written(self, line: SheetLine) -> dict[str, Any]:
        values: dict[str, Any] = {}
        for key, about in FIELDS.items():
            text = self._text(line, key)
            if not text:
                continue
            if key == "armor_class" and self.gives_both_armours and (both := both_armours(text)):
                values[key] = both[self.choices.armor]
                continue
            if key == "spell_slots" and self.slots_are_left_of_totals and slots_left_of_totals(text):
                continue
            if (holds(about, int) and has_remark(text)) or (key == "armor_class" and has_two_armours(text)):
                self.remarks.append(text)
            if key in ("spell_slots", "spent_slots"):
                as_counts = self.choices.slots_as_counts and may_count_slots(text, saved_by_us=self.saved_by_us)
                values[key] = self._read(line, key, slots_in, as_counts=as_counts)
            elif key not in ("hit_points", "character_class", "level"):
                values[key] = self._read(line, key, partial(value_of, key))
        return values

    def _add_hit_points(self, line: SheetLine, values: dict[str, Any]) -> None:
        if not self._text(line, "hit_points"):
            return
        now, most = self._read(line, "hit_points", hit_points_in)
        if "max_then_current" in self.columns and now is not None:
            now, most = most, now
        values["hit_points"] = most
        if "current_hp" in self.columns and now is None:
            now = self._read(line, "current_hp", figure_in) if self._text(line, "current_hp") else most
        if now is None:
            return
        if now > most:
            self.over_maximum.append(values.get("name", ""))
        wounds = max(most - now, 0)
        if values.setdefault("wounds", wounds) != wounds and now != most:
            raise line.fault(self.columns["wounds"], f"{now} of {most} hit points is {wounds} wounds, not this many.")

    def _add_slots_by_level(self, line: SheetLine, values: dict[str, Any]) -> None:
        """Adds the slots that are given level by level: in columns of their own, or as "2/4, 1/3"."""
        keys = [key for key in SLOT_COLUMNS if key in self.columns]
        by_level = {SLOT_COLUMNS[key]: self._read(line, key, slots_of_one_level) for key in keys}
        if self.slots_are_left_of_totals and (pairs := slots_left_of_totals(self._text(line, "spell_slots"))):
            keys, by_level = ["spell_slots"], pairs
        if not by_level:
            return
        totals = {level: total for level, (_, total) in by_level.items()}
        values["spell_slots"] = self._read(line, keys[-1], lambda _: slots_from_counts(totals))
        spent = slots_from_counts({level: total - left for level, (left, total) in by_level.items()})
        if spent or any("/" in self._text(line, key) for key in keys):
            values.setdefault("spent_slots", spent)

    def _remember_class(self, line: SheetLine, values: dict[str, Any]) -> None:
        """Notes the class and the level. They set no figure here, so a level that cannot be read is left out."""
        written = value_of("character_class", self._text(line, "character_class"))
        if written:
            values["character_class"] = written[: limit(FIELDS["character_class"], "max_length")]
        with suppress(WarCouncilError):
            levels = levels_in(self._text(line, "level")) or levels_beside_classes(written)
            if levels and 0 <= sum(levels) <= MOST_LEVELS:
                values["level"] = sum(levels)

    def _classes(self, line: SheetLine) -> list[ClassLevel]:
        if not self._text(line, "character_class"):
            return []
        levels = self._read(line, "level", levels_in) if "level" in self.columns else []
        return self._read(line, "character_class", classes_in, levels, self.choices.likened)

    def _add_class(self, line: SheetLine, values: dict[str, Any], before: Hero | None) -> None:
        classes = self._classes(line)
        values["attack_bonus"] = attack_bonus_of(classes)
        self._add_gifts(values, classes, before)

    def _add_gifts(self, values: dict[str, Any], classes: list[ClassLevel], before: Hero | None) -> None:
        """Adds the healing and traits of these classes, where the sheet gives none."""
        if "healing" not in self.columns and not (before and before.healing):
            values["healing"] = healing_of(classes)
        if "traits" not in values and not self.saved_by_us:
            own = before.traits if before and "traits" not in self.columns else ()
            values["traits"] = list(dict.fromkeys([*own, *traits_of(classes)]))

    def _placed(self, line: SheetLine, fault: FaultError) -> FaultError:
        """The model's fault, at the cell that the value came from."""
        key = next((str(step) for step in fault.path if step in FIELDS), "spent_slots")
        sources = {"attack_bonus": ("thac0", "level", "character_class"), "wounds": ("current_hp", "hit_points")}
        place = next(self.columns[each] for each in (key, *sources.get(key, ()), "name") if each in self.columns)
        return line.fault(place, f"{FIELDS[key].title}: {fault.cause}")
