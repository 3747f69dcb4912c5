"""The levers that a GM can pull, and what each does to the odds."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from warcouncil.analysis.budget import Progress, no_progress
from warcouncil.analysis.compare import compare_all
from warcouncil.analysis.stats import Estimate
from warcouncil.battle.exact import Chances, exact_odds
from warcouncil.errors import WarCouncilError, nearest
from warcouncil.scenario.armies import MAX_MODIFIER, RATINGS, Army, Modifier
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.edit import with_values
from warcouncil.scenario.fields import Path, field_at, limit, say, value_at, words
from warcouncil.scenario.heroes import SIDES
from warcouncil.text import quoted, signed

BALANCE = "Balance"  # the label of the flat bonus that balancing adds
_ARMY_KEYS = (*RATINGS, "fortifications", "break_point", "commander_killed")
_MAP_SIDE = 11


@dataclass(frozen=True)
class Lever:
    key: str
    label: str
    path: Path
    settings: tuple[tuple[str, Any], ...]  # in order: each one's name and value
    now: int

    def at(self, place: int) -> "Move":
        return Move(self, place)

    def within(self, steps: int) -> list["Move"]:
        """The other settings no more than this many steps away."""
        return [self.at(place) for place in range(len(self.settings)) if 0 < abs(place - self.now) <= steps]


class Move(NamedTuple):
    lever: Lever
    place: int

    @property
    def steps(self) -> int:
        return abs(self.place - self.lever.now)

    @property
    def setting(self) -> str:
        return self.lever.settings[self.place][0]

    @property
    def change(self) -> str:
        return f"{self.lever.settings[self.lever.now][0]} → {self.setting}"

    def __str__(self) -> str:
        return f"{self.lever.label}, {self.change}"


def pulled(scenario: BattleScenario, moves: Iterable[Move]) -> BattleScenario | None:
    """The scenario with these levers moved, or None if that is no legal scenario."""
    try:
        return with_values(scenario, ((move.lever.path, move.lever.settings[move.place][1]) for move in moves))
    except WarCouncilError:
        return None


def armies_only(scenario: BattleScenario) -> BattleScenario:
    """All that the exact odds depend on, which is far quicker to copy."""
    return BattleScenario(rules=scenario.rules, start=scenario.start, allies=scenario.allies, enemy=scenario.enemy)


def with_bonus(modifiers: Sequence[Modifier], bonus: int) -> tuple[Modifier, ...]:
    """The modifiers with the balancing one set to `bonus`. The others keep their places, which levers go by."""
    place, balancing = _balance_place(modifiers), Modifier(label=BALANCE, value=bonus)
    later = modifiers[place + 1 :]
    return *modifiers[:place], *[balancing] * bool(bonus or later), *later


def _balance_place(modifiers: Sequence[Modifier]) -> int:
    """Where the balancing modifier is, or would go."""
    places = (at for at, each in enumerate(modifiers) if each == Modifier(label=BALANCE, value=each.value))
    return next(places, len(modifiers))


def _field_lever(scenario: BattleScenario, path: Path, owner: str = "", title: str = "") -> Lever:
    field, value = field_at(BattleScenario, path), value_at(scenario, path)
    settings: list[tuple[str, Any]]
    if isinstance(value, bool):
        settings = [("Off", False), ("On", True)]
    elif words(field):
        settings = [(say(word), word) for word in ("enemy", "none", "allies")]
    else:
        low, high = limit(field, "ge"), limit(field, "le")
        settings = [(signed(n) if low < 0 else str(n), n) for n in range(low, high + 1)]
    now = [setting for _, setting in settings].index(value)
    return Lever(".".join(map(str, path)), f"{owner}{title or field.title}", path, tuple(settings), now)


def _size_lever(scenario: BattleScenario) -> Lever:
    """Only how the sizes compare matters, so the steps are the comparisons."""
    own, other = scenario.allies.size, scenario.enemy.size
    sizes = {"Under half": other // 3, "Smaller": min(-(-3 * other // 4), other - 1), "Equal": other}
    sizes |= {"Larger": -(-3 * other // 2), "Over double": 3 * other}
    now = (2 * own >= other) + (own >= other) + (own > other) + (own > 2 * other)
    settings = list(sizes.items())
    if not scenario.rules.overwhelming_forces:
        settings, now = settings[1:-1], min(max(now - 1, 0), 2)
    settings[now] = settings[now][0], own
    return Lever("allies.size", "Allies: Size", ("allies", "size"), tuple(settings), now)


def _bonus_lever(army: Army) -> Lever:
    bonuses = range(-MAX_MODIFIER, MAX_MODIFIER + 1)
    now = sum(modifier.value for modifier in army.modifiers[_balance_place(army.modifiers) :][:1])
    settings = tuple((signed(bonus), with_bonus(army.modifiers, bonus)) for bonus in bonuses)
    return Lever("bonus", "Allies: Flat bonus", ("allies", "modifiers"), settings, bonuses.index(now))


def levers(scenario: BattleScenario) -> dict[str, Lever]:
    found = [_bonus_lever(scenario.allies), _size_lever(scenario)]
    for side, army in zip(SIDES, scenario.armies, strict=True):
        owner = f"{say(side)}: "
        found += [_field_lever(scenario, (side, key), owner) for key in _ARMY_KEYS]
        found += [
            _field_lever(scenario, (side, "modifiers", at, "value"), owner, modifier.label or "GM modifier")
            for at, modifier in enumerate(army.modifiers)
            if not (side == "allies" and at == _balance_place(army.modifiers))
        ]
    found += [_field_lever(scenario, ("rules", key)) for key in ("curve", "overwhelming_forces", "spell_slots")]
    found += [_field_lever(scenario, ("start", key), "Start: ") for key in ("track", "last_winner")]
    return {lever.key: lever for lever in found}


class Effect(NamedTuple):
    lever: str
    change: str
    allies: float
    effect: Estimate


def sensitivity(
    scenario: BattleScenario, battles: int = 0, seed: int = 1, progress: Progress = no_progress
) -> list[Effect]:
    """Every lever one step each way, the largest effect on the allies' chance first.

    With no `battles` the figures are exact, for the armies alone; otherwise they are sampled with the heroes.
    """
    base = scenario if battles else armies_only(scenario)
    trials = [
        (move.lever.label, move.change, pulled(base, [move]))
        for lever in levers(scenario).values()
        for move in lever.within(1)
    ]
    if any(army.break_point != 3 for army in scenario.armies):
        standard = [levers(scenario)[f"{side}.break_point"].at(2) for side in SIDES]
        trials.append(("Variable Morale", "On → Off", pulled(base, standard)))
    legal = [(label, text, variant) for label, text, variant in trials if variant]
    if battles:
        rows = [row.of("allies") for row in compare_all(base, [trial[2] for trial in legal], battles, seed, progress)]
        results = [(row.after, row.difference) for row in rows]
    else:
        now = exact_odds(base).allies
        results = [(odds := exact_odds(variant).allies, Estimate.exact(odds - now)) for *_, variant in legal]
    effects = [Effect(label, text, *result) for (label, text, _), result in zip(legal, results, strict=True)]
    return sorted(effects, key=lambda effect: -round(abs(effect.effect.value), 12))


class OddsMap(NamedTuple):
    across: list[Move]
    down: list[Move]
    allies: Chances  # a row for each of `down`; NaN where the two settings make no legal scenario


def odds_map(scenario: BattleScenario, across: str, down: str) -> OddsMap:
    """The armies' exact odds over the settings of two levers that are nearest to today's."""
    known, base = levers(scenario), armies_only(scenario)
    for key in (across, down):
        if key not in known:
            raise WarCouncilError(f"There is no lever {quoted(key)}. {nearest(key, known)}")
    if across == down:
        raise WarCouncilError("Choose two different levers.")

    def window(lever: Lever) -> list[Move]:
        first = max(min(lever.now - _MAP_SIDE // 2, len(lever.settings) - _MAP_SIDE), 0)
        return [lever.at(place) for place in range(first, min(first + _MAP_SIDE, len(lever.settings)))]

    def odds(*moves: Move) -> float:
        # The flat bonus replaces the whole list of modifiers, so it goes before a change to one of them.
        variant = pulled(base, sorted(moves, key=lambda move: move.lever.key != "bonus"))
        return exact_odds(variant).allies if variant else np.nan

    columns, rows = window(known[across]), window(known[down])
    return OddsMap(columns, rows, np.array([[odds(column, row) for column in columns] for row in rows]))
