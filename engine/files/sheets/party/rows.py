"""Turns each row of a party's sheet into a hero."""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar

from warcouncil.errors import WarCouncilError
from warcouncil.files.sheets.lines import SheetLine
from warcouncil.files.sheets.party.cells import (
    figure_in,
    has_remark,
    hit_points_in,
    is_empty,
    levels_in,
    slots_in,
    value_of,
)
from warcouncil.scenario.fields import holds, limit
from warcouncil.scenario.hero_fields import FIELDS, flat
from warcouncil.scenario.heroes import MOST_LEVELS, Hero, Tactics
from warcouncil.scenario.presets import UnknownClassError, attack_bonus_of, classes_in, healing_of, traits_of
from warcouncil.scenario.slots import still_held
from warcouncil.scenario.validation import FaultError, validated

T = TypeVar("T")

THAC0_WITH_NO_BONUS = 19


@dataclass(frozen=True)
class Choices:
    """How to read what a sheet leaves open."""

    slots_as_counts: bool | None = None  # whether "4/3/2" counts the slots of each level; None guesses
    attack_from_class: bool = False  # even where the sheet gives an attack bonus
    likened: Mapping[str, str] = field(default_factory=dict)  # the known class that stands in for each unknown one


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
        self.kept: dict[str, list[str]] = defaultdict(list)  # by the key that was kept

    def hero(self, line: SheetLine, before: Hero | None) -> Hero:
        """The hero in this row. If they were there `before`, they keep what the sheet has no column for."""
        values = self._written(line)
        name = values.get("name", "")
        self._add_hit_points(line, values)
        if "thac0" in self.columns and self._text(line, "thac0"):
            values["attack_bonus"] = THAC0_WITH_NO_BONUS - self._read(line, "thac0", figure_in)
        self._remember_class(line, values)
        if self._text(line, "character_class") and (self.choices.attack_from_class or "attack_bonus" not in values):
            self._add_class(line, values, before)
            self.from_class.append(name)
        if before:
            self._add_kept(values, before)
        tactics = {key: values.pop(key) for key in Tactics.model_fields if key in values}
        try:
            return validated(Hero, values | {"tactics": tactics})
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
        values = {}
        for key, about in FIELDS.items():
            text = self._text(line, key)
            if not text:
                continue
            if holds(about, int) and has_remark(text):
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

    def _remember_class(self, line: SheetLine, values: dict[str, Any]) -> None:
        """Notes the class and the level. They set no figure here, so a level that cannot be read is left out."""
        written = value_of("character_class", self._text(line, "character_class"))
        if written:
            values["character_class"] = written[: limit(FIELDS["character_class"], "max_length")]
        with suppress(WarCouncilError):
            levels = levels_in(self._text(line, "level")) or [int(each) for each in re.findall(r"\d{1,3}", written)]
            if levels and 0 <= sum(levels) <= MOST_LEVELS:
                values["level"] = sum(levels)

    def _add_class(self, line: SheetLine, values: dict[str, Any], before: Hero | None) -> None:
        levels = self._read(line, "level", levels_in) if "level" in self.columns else []
        classes = self._read(line, "character_class", classes_in, levels, self.choices.likened)
        values["attack_bonus"] = attack_bonus_of(classes)
        if "healing" not in self.columns and not (before and before.healing):
            values["healing"] = healing_of(classes)
        if "traits" not in values:
            own = before.traits if before and "traits" not in self.columns else ()
            values["traits"] = list(dict.fromkeys([*own, *traits_of(classes)]))

    def _add_kept(self, values: dict[str, Any], before: Hero) -> None:
        """Adds to `values` what the hero had `before` and the sheet omits. An empty cell clears an optional field."""
        for key, old in flat(before).items():
            if key not in values and (key not in self.columns or FIELDS[key].is_required()):
                values[key] = still_held(old, values.get("spell_slots", ())) if key == "spent_slots" else old
                if values[key] not in ([], FIELDS[key].default):
                    self.kept[key].append(before.name)

    def _placed(self, line: SheetLine, fault: FaultError) -> FaultError:
        """The model's fault, at the cell that the value came from."""
        key = next((str(step) for step in fault.path if step in FIELDS), "spent_slots")
        sources = {"attack_bonus": ("thac0", "level", "character_class"), "wounds": ("current_hp", "hit_points")}.get(
            key, ()
        )
        place = next(self.columns[each] for each in (key, *sources, "name") if each in self.columns)
        return line.fault(place, f"{FIELDS[key].title}: {fault.cause}")
