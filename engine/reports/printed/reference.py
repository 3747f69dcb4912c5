"""The rules that a GM needs at hand, in the figures of one scenario."""

from warcouncil.reports.blocks.document import Block, Bullets, Heading, Text
from warcouncil.reports.narration.losses import losses_rule
from warcouncil.rules.battle.action import MOST_DEEDS
from warcouncil.rules.battle.fights import AGAINST_EACH_EXTRA_HERO
from warcouncil.scenario.armies import DEAD_COMMANDER
from warcouncil.scenario.battle import BattleScenario, Rules
from warcouncil.scenario.fields import shown
from warcouncil.text import signed

_EVERY_TURN = (
    "Each army also adds +2 while it leads, +1 if it won the last roll, +1 if it defeated a champion last turn, "
    f"−1 if one of its heroes refused a FIGHT last turn, and {signed(DEAD_COMMANDER)} once its commander is killed. "
    "The higher total gains a Victory Point, or two when higher by 10 or more."
)
_REFUSING = [
    "Each standing member loses all their Reputation from this battle.",
    "The unit earns no Reputation this turn.",
    "Its mission is dropped, and a relic is stored.",
    "It must be in Reserves next turn.",
    "Its army takes −1 on the next roll.",
]


def rules_blocks(scenario: BattleScenario) -> list[Block]:
    """The rules of an army roll, of Deeds and of losses, and then every switch with its setting."""
    rules = scenario.rules
    blocks: list[Block] = [Heading("Rules in play", 2), Text(_EVERY_TURN)]
    if rules.deeds:
        blocks.append(Text(_deeds(rules)))
    settings = [f"{field.title}: {shown(field, getattr(rules, key))}" for key, field in Rules.model_fields.items()]
    return [*blocks, Text(losses_rule(scenario.losses)), Bullets(settings)]


def fight_rules(rules: Rules) -> list[Block]:
    """How a FIGHT is rolled, and all that refusing one costs."""
    slot = ", and any spell slot spent this turn" if rules.spell_slots and rules.slot_counts == "whole_turn" else ""
    rolling = [
        "The foe is a random undefeated champion, of a member's own kind if there is one. With none left, it is a "
        "nameless one.",
        f"Each standing member rolls d20 + attack bonus{slot}. The best counts.",
        f"The foe rolls d20 + attack, and {AGAINST_EACH_EXTRA_HERO} more for each member after the first. The heroes "
        "win ties.",
        f"Each member takes the foe's damage dice (d{rules.damage_die}), or twice as many after a loss. Armour helps.",
        "The winner's army has +1 on its next roll. A named champion who loses is gone: those who fought split the "
        "XP and take the prize.",
    ]
    return [
        Heading("FIGHTs", 2),
        Text("A FIGHT comes after the cell's damage. Play it out by your own game, or by War Council's quick rule:"),
        Bullets(rolling),
        Text("Refusing one costs all of this:"),
        Bullets(_REFUSING),
    ]


def _deeds(rules: Rules) -> str:
    return (
        f"Deeds are War Council's own rule. Add up the Reputation that a side's units earn in a turn, before it is "
        f"split. Each full {rules.deeds} is +1 on its next army roll, up to +{MOST_DEEDS}."
    )
