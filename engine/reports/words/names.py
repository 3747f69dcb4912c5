"""What people, foes and lengths of time are called in running text."""

from collections.abc import Iterable

from warcouncil.rules.battle.asking import FightKind
from warcouncil.rules.battle.events import Event, TurnBegan
from warcouncil.rules.battle.record import Record
from warcouncil.scenario.base import spoken
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.chart import Engagement
from warcouncil.scenario.heroes import Hero
from warcouncil.text import counted, listed

TURN_MINUTES = 30


def heroes(scenario: BattleScenario, who: Iterable[int]) -> str:
    """The names of the heroes at these places, joined by commas and "and"."""
    return listed(scenario.heroes[hero].name for hero in who)


def hero_label(hero: Hero) -> str:
    """The hero's name for a card or a table, marked if they fight for the enemy."""
    return f"{hero.name} (enemy)" if hero.side == "enemy" else hero.name


def army(scenario: BattleScenario, side: int) -> str:
    """An army's name in mid-sentence."""
    name = scenario.armies[side].name
    if name in ("Allies", "Enemy"):
        return f"the {name.lower()}"
    return mid_sentence(name)


def mid_sentence(name: str) -> str:
    """The name with a small t, if it starts with "The"."""
    return f"t{name[1:]}" if name.startswith("The ") else name


def champion(name: str) -> str:
    """A champion's name in mid-sentence. One that reads as a kind of creature, like "Hill giant", gets "the"."""
    first, *rest = name.split() or [""]
    is_a_kind = all(word.islower() and word not in ("the", "of") for word in rest) and (rest or first.islower())
    if is_a_kind and first.lower() not in ("the", "a", "an"):
        return f"the {name[0].lower()}{name[1:]}"
    return f"a{name[1:]}" if name.startswith(("A ", "An ")) else mid_sentence(name)


def heroes_of(event: Event) -> tuple[int, ...]:
    """The places of the heroes whom the event is about, if any."""
    return (event.hero,) if hasattr(event, "hero") else getattr(event, "who", ())


def subject(scenario: BattleScenario, event: Event) -> str:
    """The names of the heroes whom the event is about, or "" if it is about none."""
    return heroes(scenario, heroes_of(event))


def commander(scenario: BattleScenario, side: int) -> str:
    """The name of this side's commander, or "the commander of" its army if they have none."""
    return scenario.armies[side].commander or f"the commander of {army(scenario, side)}"


def foe(name: str, kind: FightKind = FightKind.CHART) -> str:
    """Whom a unit meets in a FIGHT, given the champion's name if they have one."""
    return "the commander's honour guard" if kind is FightKind.GUARD else champion(name) or "a nameless champion"


def duration(turns: int) -> str:
    """How long so many turns take, such as "2½ hours"."""
    hours, minutes = divmod(turns * TURN_MINUTES, 60)
    if not minutes:
        return counted(hours, "hour")
    return f"{hours}½ hours" if hours else "half an hour"


def lead(scenario: BattleScenario, track: int) -> str:
    """Who is ahead at this point of the track: "the allies ahead by 2" or "neither side ahead"."""
    return f"{army(scenario, 0 if track > 0 else 1)} ahead by {abs(track)}" if track else "neither side ahead"


def position(engagement: Engagement) -> str:
    """An engagement as it follows "to be": "in Reserves", "Engaged"."""
    return "in Reserves" if engagement == "reserves" else spoken(engagement)


def turn_title(record: Record, turn: int) -> str:
    """The heading for this turn's events: "Turn 3", or other words if they all came before it could begin."""
    if any(isinstance(event, TurnBegan) for event in record.events_by_turn[turn - 1]):
        return f"Turn {turn}"
    return "In the end" if record.is_over else f"Before turn {turn}"
