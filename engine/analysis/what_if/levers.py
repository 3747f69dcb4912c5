"""The levers that a GM can pull: each is one input of a scenario, with the settings that it can take."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import ceil
from typing import Any, NamedTuple

from warcouncil.errors import WarCouncilError
from warcouncil.scenario.armies import MAX_MODIFIER, RATINGS, Modifier
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.edits.change import with_values
from warcouncil.scenario.effects import ARMY_EFFECTS, BATTLE_EFFECTS
from warcouncil.scenario.fields import Path, field_at, limit, say, value_at, words
from warcouncil.scenario.heroes import SIDES, Side
from warcouncil.scenario.plot.clauses import Clause, in_use
from warcouncil.scenario.plot.events import CONDITIONS, EVENT_EFFECTS
from warcouncil.text import signed

# The two GM modifiers that balancing gives the allies.
BALANCE = Modifier(label="Balance", value=0)
OPENING = Modifier(label="Opening", value=0, to_turn=1)
_ARMY_KEYS = (*RATINGS, "fortifications", "break_point", "commander_killed")
_LONGEST_NAME = 30


class Setting(NamedTuple):
    name: str
    value: Any


class LeverNames(NamedTuple):
    """What a lever is called."""

    label: str  # in frames and JSON, where an army is its side: "Enemy: Magic"
    title: str  # on screen, where it has its name: "The Ashen Host: Magic"


@dataclass(frozen=True)
class Lever:
    """One input of a scenario, with every setting that it can take."""

    key: str  # as the Python API names it: "enemy.magic"
    label: str
    title: str
    path: Path
    settings: tuple[Setting, ...]
    now: int  # the place in `settings` of the scenario's own

    @property
    def is_of_an_event(self) -> bool:
        return self.path[0] == "events"

    def at(self, place: int) -> "LeverPull":
        return LeverPull(self, place)

    def moved_by(self, steps: int) -> "LeverPull":
        """The pull that goes this many steps up, or down if negative, as far as the lever goes."""
        return self.at(min(max(self.now + steps, 0), len(self.settings) - 1))

    def within(self, steps: int) -> list["LeverPull"]:
        """A pull to each other setting that is no more than this many steps away."""
        return [self.at(place) for place in range(len(self.settings)) if 0 < abs(place - self.now) <= steps]


class LeverPull(NamedTuple):
    """A lever, put to one of its settings."""

    lever: Lever
    place: int

    @property
    def steps(self) -> int:
        return abs(self.place - self.lever.now)

    @property
    def setting(self) -> str:
        return self.lever.settings[self.place].name

    @property
    def reverses_the_story(self) -> bool:
        """Whether it turns an event or a modifier that the GM wrote from a help into a hindrance, or the other way."""
        lever = self.lever
        if not (lever.is_of_an_event or lever.path[1:2] == ("modifiers",)):
            return False
        before, after = lever.settings[lever.now].value, lever.settings[self.place].value
        return isinstance(before, int) and before * after < 0

    @property
    def change(self) -> str:
        return f"{self.lever.settings[self.lever.now].name} → {self.setting}"

    @property
    def shown(self) -> str:
        """The change as it reads on screen. That of an army's size gives the troops, which "Equal" alone would hide."""
        if self.lever.path[1:] != ("size",):
            return self.change
        before, after = self.lever.settings[self.lever.now], self.lever.settings[self.place]
        return f"{before.value:,} → {after.value:,} ({after.name.lower()})"


def pulled(scenario: BattleScenario, pulls: Iterable[LeverPull]) -> BattleScenario | None:
    """The scenario with these levers moved, or None if that is no legal scenario."""
    try:
        return with_values(scenario, ((pull.lever.path, pull.lever.settings[pull.place].value) for pull in pulls))
    except WarCouncilError:
        return None


def armies_only(scenario: BattleScenario) -> BattleScenario:
    """The scenario without all that the armies' exact odds do not need, so that it is quick to copy."""
    if scenario.events:  # they can name heroes and gambits, which must then stay
        return scenario
    return BattleScenario(rules=scenario.rules, start=scenario.start, allies=scenario.allies, enemy=scenario.enemy)


def levers(scenario: BattleScenario) -> dict[str, Lever]:
    """Every lever of this scenario, by its key."""
    found = [_bonus_lever(scenario, "bonus", "Flat bonus", BALANCE), _size_lever(scenario, "allies")]
    for side in SIDES:
        found += _army_levers(scenario, side)
    for key in ("curve", "overwhelming_forces", "spell_slots"):
        found.append(_field_lever(scenario, ("rules", key), _plain(_title(("rules", key)))))
    for key in ("track", "last_winner"):
        found.append(_field_lever(scenario, ("start", key), _plain(f"Start: {_title(('start', key))}")))
    for at in range(len(scenario.events)):
        found += _event_levers(scenario, at)
    return {lever.key: lever for lever in found}


def opening_lever(scenario: BattleScenario) -> Lever:
    """A bonus on the allies' first roll alone: a far finer step than any in `levers`."""
    return _bonus_lever(scenario, "opening", "First turn's bonus", OPENING)


def story_levers(scenario: BattleScenario) -> list[Lever]:
    """The levers that stand for something in the world: the enemy's size, and all of `levers` but the two
    modifiers that balancing gives and the deaths of commanders, which no GM wants just to even the odds.

    The events' come first, so that a search which is cut short has tried the plot.
    """
    opening = f"allies.modifiers.{_place_of(OPENING, scenario.allies.modifiers)}.value"
    found = [lever for key, lever in levers(scenario).items() if key not in ("bonus", opening)]
    found = [lever for lever in found if lever.path[-1] != "commander_killed"]
    found.append(_size_lever(scenario, "enemy"))
    return sorted(found, key=lambda lever: not lever.is_of_an_event)


def _title(path: Path) -> str:
    return str(field_at(BattleScenario, path).title)


def _plain(name: str) -> LeverNames:
    return LeverNames(name, name)


def _of_army(scenario: BattleScenario, side: Side, what: str) -> LeverNames:
    """The names of an army's lever. A long name is cut short, and gives way to the side if both then read alike."""
    name = _short(scenario.army(side).name)
    if _short(scenario.allies.name) == _short(scenario.enemy.name):
        name = say(side)
    return LeverNames(f"{say(side)}: {what}", f"{name}: {what}")


def _short(name: str) -> str:
    return name if len(name) <= _LONGEST_NAME else f"{name[:_LONGEST_NAME].rsplit(' ', 1)[0]}…"


def _army_levers(scenario: BattleScenario, side: Side) -> Iterator[Lever]:
    for key in _ARMY_KEYS:
        yield _field_lever(scenario, (side, key), _of_army(scenario, side, _title((side, key))))
    modifiers = scenario.army(side).modifiers
    for at, modifier in enumerate(modifiers):
        is_flat_bonus = side == "allies" and at == _place_of(BALANCE, modifiers)
        if not is_flat_bonus:
            names = _of_army(scenario, side, modifier.label or "GM modifier")
            yield _field_lever(scenario, (side, "modifiers", at, "value"), names)


def _event_levers(scenario: BattleScenario, at: int) -> Iterator[Lever]:
    """The levers of a scripted event's clauses. Every event has a turn, even if that is the first."""
    event = scenario.events[at]
    parts: list[tuple[Path, Mapping[str, Clause]]] = [(("when",), CONDITIONS)]
    parts += [((side,), ARMY_EFFECTS) for side in SIDES]
    for part, clauses in (*parts, ((), BATTLE_EFFECTS | EVENT_EFFECTS)):
        used = {"turn", *in_use(value_at(event, part), clauses)}
        for key, clause in clauses.items():
            if clause.lever and key in used:
                side = next((side for side in SIDES if part == (side,)), None)
                label, title = _of_army(scenario, side, clause.lever) if side else _plain(clause.lever)
                names = LeverNames(f"{event.name}: {label}", f"{event.name}: {title}")
                yield _field_lever(scenario, ("events", at, *part, key), names, clause.step)


def _field_lever(scenario: BattleScenario, path: Path, names: LeverNames, step: int = 1) -> Lever:
    """The lever that takes the switch, side or number at `path` through all that its field allows."""
    field, value = field_at(BattleScenario, path), value_at(scenario, path)
    if isinstance(value, bool):
        settings = [Setting("Off", False), Setting("On", True)]
    elif words(field):
        settings = [Setting(say(word), word) for word in ("enemy", "none", "allies")]
    else:
        low, high = limit(field, "ge"), limit(field, "le")
        lowest = low + (value - low) % step
        settings = [Setting(signed(n) if low < 0 else str(n), n) for n in range(lowest, high + 1, step)]
    now = [setting.value for setting in settings].index(value)
    return Lever(".".join(map(str, path)), *names, path, tuple(settings), now)


def _size_lever(scenario: BattleScenario, side: Side) -> Lever:
    """The lever for an army's size. Only how the sizes compare matters, so its settings are "Smaller" and so on."""
    own, other = scenario.army(side).size, scenario.army("enemy" if side == "allies" else "allies").size
    overwhelming = scenario.rules.overwhelming_forces
    sizes = {"Smaller": min(ceil(other * 3 / 4), other - 1), "Equal": other, "Larger": ceil(other * 3 / 2)}
    if overwhelming:
        sizes = {"Under half": other // 3, **sizes, "Over double": 3 * other}
    if own == other:
        now = "Equal"
    elif own < other:
        now = "Under half" if overwhelming and 2 * own < other else "Smaller"
    else:
        now = "Over double" if overwhelming and own > 2 * other else "Larger"
    sizes[now] = own
    settings = tuple(Setting(name, size) for name, size in sizes.items())
    names = _of_army(scenario, side, "Size")
    return Lever(f"{side}.size", *names, (side, "size"), settings, list(sizes).index(now))


def _bonus_lever(scenario: BattleScenario, key: str, what: str, bonus: Modifier) -> Lever:
    """The lever that sets the value of this modifier of the allies', adding it if they do not have it yet."""
    modifiers = scenario.allies.modifiers
    place = _place_of(bonus, modifiers)
    earlier, later = modifiers[:place], modifiers[place + 1 :]

    def setting(value: int) -> Setting:
        if not value and not later:  # with later ones it stays, because their levers go by their places
            return Setting(signed(value), earlier)
        return Setting(signed(value), (*earlier, bonus.model_copy(update={"value": value}), *later))

    values = range(-MAX_MODIFIER, MAX_MODIFIER + 1)
    now = modifiers[place].value if place < len(modifiers) else 0
    names = _of_army(scenario, "allies", what)
    return Lever(key, *names, ("allies", "modifiers"), tuple(map(setting, values)), values.index(now))


def _place_of(bonus: Modifier, modifiers: Sequence[Modifier]) -> int:
    """Where this modifier is in the list, whatever its value, or else where it would be added."""
    for place, modifier in enumerate(modifiers):
        if modifier == bonus.model_copy(update={"value": modifier.value}):
            return place
    return len(modifiers)
