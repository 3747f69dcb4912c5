"""What people, foes and lengths of time are called in running text."""

from collections.abc import Iterable

from warcouncil.battle.answers import Meeting
from warcouncil.scenario.battle import BattleScenario
from warcouncil.text import counted, listed

TURN_MINUTES = 30


def heroes(scenario: BattleScenario, who: Iterable[int]) -> str:
    return listed(scenario.heroes[hero].name for hero in who)


def army(scenario: BattleScenario, side: int) -> str:
    """An army's name in mid-sentence."""
    name = scenario.armies[side].name
    return {"Allies": "the allies", "Enemy": "the enemy"}.get(name) or (
        f"t{name[1:]}" if name.startswith("The ") else name
    )


def foe(scenario: BattleScenario, side: int, champion: int, meeting: Meeting = Meeting.CHART) -> str:
    """Whom a unit of this side meets in a FIGHT."""
    if meeting is Meeting.GUARD:
        return "the commander's honour guard"
    return scenario.armies[1 - side].champions[champion].name if champion >= 0 else "a nameless champion"


def duration(turns: int) -> str:
    hours, minutes = divmod(turns * TURN_MINUTES, 60)
    if not minutes:
        return counted(hours, "hour")
    return f"{hours}½ hours" if hours else "half an hour"


def lead(scenario: BattleScenario, track: int) -> str:
    return f"{army(scenario, track < 0)} ahead by {abs(track)}" if track else "neither side ahead"
