"""The rules that a GM needs at hand, in the figures of one scenario."""

import numpy as np

from warcouncil.reports.blocks.document import Block, Bullets, DataTable, Heading, Text
from warcouncil.reports.narration.losses import losses_rule
from warcouncil.rules.battle.action import MOST_DEEDS
from warcouncil.rules.battle.damage import scaled
from warcouncil.rules.battle.fights import AGAINST_EACH_EXTRA_HERO
from warcouncil.scenario.armies import DEAD_COMMANDER
from warcouncil.scenario.battle import BattleScenario, Rules
from warcouncil.scenario.fields import shown
from warcouncil.scenario.heroes import SIDES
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
_HEALING = (
    "Healing is War Council's own rule. At the end of a turn, before missions pay, each standing healer tends one "
    "hero: in their own unit or, from Reserves or Disengaged, anywhere on their side. The usual patient is whoever has "
    "the fewest hit points among those standing below half, and gains half their maximum, rounded up, from the pool."
)
_LIVES = (
    "Lives are War Council's own rule. A champion who loses a FIGHT with a life to spare is only driven off: neither "
    "army gains +1, there is no XP or prize, and they may be met again."
)


def rules_blocks(scenario: BattleScenario) -> list[Block]:
    """The rules of an army roll, those of ours that are in play, and then every switch with its setting."""
    rules = scenario.rules
    blocks: list[Block] = [Heading("Rules in play", 2), Text(_EVERY_TURN)]
    if rules.deeds:
        blocks.append(Text(_deeds(rules)))
    if rules.damage_scale != 100:
        blocks += _damage_scale(rules)
    if any(hero.unspent_healing for hero in scenario.heroes):
        blocks.append(Text(_HEALING))
    if any(champion.lives > 1 for side in SIDES for champion in scenario.roster(side)):
        blocks.append(Text(_LIVES))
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


def _damage_scale(rules: Rules) -> list[Block]:
    """The rule, with its sums done for the usual totals so that a GM need not multiply."""
    words = (
        f"The damage scale is War Council's own rule. Take armour off a roll for damage, multiply by "
        f"{rules.damage_scale:,}% and round to the nearest. A hit deals at least 1. Rolled healing is scaled too."
    )
    totals = [*range(1, 11), 15, 20, 25, 30]
    dealt = np.maximum(scaled(np.array(totals), rules.damage_scale), 1)
    return [Text(words), DataTable(["After armour", *map(str, totals)], [["Damage", *map(str, dealt)]])]


def _deeds(rules: Rules) -> str:
    return (
        f"Deeds are War Council's own rule. Add up the Reputation that a side's units earn in a turn, before it is "
        f"split. Each full {rules.deeds} is +1 on its next army roll, up to +{MOST_DEEDS}."
    )
