"""What is rolled and what is added to it, in words."""

from warcouncil.battle.army import army_dice
from warcouncil.battle.exact import first_turn_modifiers
from warcouncil.scenario.battle import BattleScenario


def first_turn_dice(scenario: BattleScenario, side: int) -> str:
    """What this army rolls on turn 1, such as "d20" or "best three of 4d6"."""
    return str(army_dice(scenario, side))


def first_turn_bonuses(scenario: BattleScenario, side: int) -> list[tuple[str, int]]:
    """Each thing that this army adds to its roll on turn 1: what it is called, and its value."""
    return list(first_turn_modifiers(scenario, side))
