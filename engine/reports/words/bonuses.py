"""What is rolled and what is added to it, in words."""

from collections.abc import Mapping

from warcouncil.rules.battle.bonuses import Item, Items, Source
from warcouncil.rules.battle.exact import first_rolls
from warcouncil.scenario.armies import Army, Modifier
from warcouncil.scenario.battle import BattleScenario
from warcouncil.text import signed

# What a bonus is called when it has no name of its own.
LABELS = {
    Source.LEADING: "Leading",
    Source.WON_LAST_ROLL: "Won the last roll",
    Source.LARGER_ARMY: "Larger army",
    Source.RATING: "Rating",
    Source.FORTIFICATIONS: "Fortifications",
    Source.CHAMPION_DEFEATED: "Champion defeated",
    Source.FIGHT_REFUSED: "FIGHT refused",
    Source.COMMANDER_KILLED: "Commander killed",
    Source.GM: "GM modifier",
    Source.MISSIONS: "Heroes' missions",
    Source.EVENT: "An event",
    Source.GAMBLE: "A gamble",
    Source.RETIREMENTS: "Heroes retiring",
    Source.DEEDS: "Deeds",
    Source.ATTACK: "Attack bonus",
    Source.SPELL_SLOT: "Spell slot",
    Source.GAMBIT: "A gambit",
    Source.EARLIER_GAMBIT: "An earlier gambit",
    Source.THIS_GAMBIT: "This gambit",
    Source.AGAINST_A_GROUP: "Against a group",
    Source.ARMOUR: "Armour",
    Source.ARMOUR_ON_EACH_DIE: "Armour, on each die",
    Source.WARRIORS: "Warriors",
}


def check_labels(labels: Mapping[Source, str]) -> None:
    """Raises if a source of bonuses has no label, so that this is found on import and not in some battle."""
    if missing := [source for source in Source if source not in labels]:
        raise TypeError(f"Each Source needs an entry in LABELS: {', '.join(missing)}.")


check_labels(LABELS)


def bonus_label(item: Item) -> str:
    if item.source is Source.RATING and item.name in Army.model_fields:
        return str(Army.model_fields[item.name].title)
    return item.name or LABELS[item.source]


def bonus_words(items: Items) -> list[str]:
    """Each bonus with its sign, such as "+2 Leading"."""
    return [f"{signed(item.value)} {bonus_label(item)}" for item in items]


def dice_words(dice: int, sides: int, drops_lowest: bool = False) -> str:
    """The dice in words, such as "d20", "3d6" or "best three of 4d6"."""
    rolled = f"{dice}d{sides}" if dice > 1 else f"d{sides}"
    if not drops_lowest:
        return rolled
    return f"best three of {rolled}" if dice > 2 else f"best of {rolled}"


def first_turn(scenario: BattleScenario, side: int) -> tuple[str, list[tuple[str, int]]]:
    """What this army rolls on turn 1, and each thing that it adds: what that is called, and its value."""
    dice, items = first_rolls(scenario)[side]
    return dice_words(*dice), [(bonus_label(item), item.value) for item in items]


def modifier_turns(modifier: Modifier) -> str:
    """The turns on which a modifier counts."""
    if modifier.to_turn is None:
        return f"from turn {modifier.from_turn}"
    if modifier.to_turn == modifier.from_turn:
        return f"turn {modifier.from_turn}"
    return f"turns {modifier.from_turn} to {modifier.to_turn}"
