"""A party as it was read from a file, and what its heroes keep from their namesakes in the battle."""

from collections.abc import Container, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any, Literal

from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.edits.change import change
from warcouncil.scenario.edits.party import with_party
from warcouncil.scenario.hero_fields import FIELDS, flat
from warcouncil.scenario.heroes import Hero, Tactics, turned_armor_class
from warcouncil.scenario.slots import still_held
from warcouncil.scenario.validation import validated
from warcouncil.text import listed, quoted

Armor = Literal["ascending", "descending"]
_LONGEST_STEM = 76  # of a name that must have room for a number


@dataclass(frozen=True)
class PartyReading:
    """The heroes in a file, and how they were read."""

    heroes: tuple[Hero, ...]
    notes: list[str]  # sentences on what was left out, worked out or kept
    armor: Armor | None  # the way its armour class runs, if the file shows it
    slots_as_counts: bool | None = None  # how its bare numbers of slots were read; None if there was no doubt
    has_attack_and_class: bool = False  # so that the attack bonus could come from either
    estimated: frozenset[tuple[str, str]] = frozenset()  # the hero's name and the key, for each figure guessed at

    def put_into(
        self, scenario: BattleScenario, others: Sequence[Hero] = (), *, switch_armor: bool = True
    ) -> BattleScenario:
        """The scenario with these heroes and the `others` as its party, counting armour as the file does."""
        if not (self.armor and switch_armor) or self.armor == scenario.rules.armor:
            return with_party(scenario, [*self.heroes, *others])
        scenario = with_party(scenario, [*self.heroes, *map(with_armor_turned, others)])
        return change(scenario, rules={"armor": self.armor})


def with_armor_turned(hero: Hero) -> Hero:
    return hero.model_copy(update={"armor_class": turned_armor_class(hero.armor_class)})


def hero_of(values: dict[str, Any]) -> Hero:
    """The hero with these values for their own keys and those of their tactics."""
    own = {key: value for key, value in values.items() if key not in Tactics.model_fields}
    return validated(Hero, own | {"tactics": {key: values[key] for key in values if key not in own}})


class Kept:
    """Carries over what a file does not say of heroes who are in the battle already, and notes what that was."""

    def __init__(self) -> None:
        self._names: dict[str, None] = {}
        self._keys: dict[str, None] = {}

    def add(self, values: dict[str, Any], before: Hero, cleared: Container[str] = ()) -> None:
        """Adds to `values` what the hero had `before`, but for the keys that the file has `cleared`."""
        for key, old in flat(before).items():
            if key not in values and key not in cleared:
                values[key] = still_held(old, values.get("spell_slots", ())) if key == "spent_slots" else old
                if values[key] not in ([], FIELDS[key].default):
                    self._names[before.name] = self._keys[key] = None

    def notes(self, source: str) -> list[str]:
        if not self._keys:
            return []
        titles = dict.fromkeys(str(FIELDS[key].title).partition(" (")[0].lower() for key in self._keys)
        return [f"Kept for {some(list(self._names))}, as the {source} does not say: {listed(titles)}."]


def told_apart(names: Sequence[str]) -> tuple[list[str], list[str]]:
    """The names, with a number after any that repeats an earlier one, and a note on each of those."""
    distinct: list[str] = []
    notes = []
    for name in names:
        if name and name in distinct:
            numbered = (f"{name[:_LONGEST_STEM]} {number}" for number in count(2))
            distinct.append(next(each for each in numbered if each not in distinct and each not in names))
            notes.append(f"Another hero is already called {quoted(name)}, so this one is {quoted(distinct[-1])}.")
        else:
            distinct.append(name)
    return distinct, notes


def some(names: Sequence[str], most: int = 6) -> str:
    """The names in a sentence, cut short if there are many."""
    if len(names) > most:
        return listed([*names[: most - 1], f"{len(names) - most + 1:,} more"])
    return listed(names)
