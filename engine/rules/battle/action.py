"""Step 3 for a unit: chart roll, gambit, damage, FIGHT, Reputation."""

import numpy as np

from warcouncil.rules.battle.asking import FightKind, Purpose
from warcouncil.rules.battle.bonuses import Bonus, Source, itemised, total
from warcouncil.rules.battle.damage import take_damage
from warcouncil.rules.battle.declare import present
from warcouncil.rules.battle.events import Absent, ChartRolled, DeedsDone, ReputationEarned
from warcouncil.rules.battle.fights import fight_champions, meet_champion
from warcouncil.rules.battle.gambits import draw_gambit, offer_scripted_gambit
from warcouncil.rules.battle.hooks import run_action_hooks
from warcouncil.rules.battle.lanes import ALL, Bools, Ints, anywhere, constant, filled, one, only_if, where
from warcouncil.rules.battle.piles import NOTHING
from warcouncil.rules.battle.rolls import attack, best, headcount, who
from warcouncil.rules.battle.setup import Setup, Unit
from warcouncil.rules.battle.state import Action, Battle
from warcouncil.scenario.chart import ENGAGEMENTS, TIDES

MOST_DEEDS = 3  # on one army roll


def who_rolls(battle: Battle, unit: Unit) -> list[Bools]:
    """For each member, whether they make this turn's chart roll."""
    acts = present(battle, unit)
    if battle.this_turn.heroes_act is not None:
        acts &= battle.this_turn.heroes_act
    return [stands & acts for stands in battle.standing(unit)]


def act(battle: Battle, unit: Unit) -> None:
    """Plays one unit's step 3, in every lane where it is on the field."""
    rolled = who_rolls(battle, unit)
    if not any(map(anywhere, rolled)):
        if battle.log is not None and battle.anyone_stands(unit)[0] and not present(battle, unit)[0]:
            battle.log.append(Absent(who(unit, battle.standing(unit))))
        return
    action = chart_roll(battle, unit, rolled)
    offer_scripted_gambit(action)
    draw_gambit(action)
    for hero, dice in zip(unit.members, action.dice, strict=True):
        take_damage(battle, hero, ALL, dice, Purpose.DAMAGE)
    fight_step(action)
    split_reputation(action)


def running_bonuses(battle: Battle, unit: Unit) -> tuple[list[Bonus], list[Bonus]]:
    """What the unit's earlier gambits add to its chart roll, and to its Reputation."""
    deck, heroes = battle.setup.deck, battle.heroes
    chart, reputation = [], []
    if anywhere(stage := heroes.stage[unit.first]):
        each_turn = deck.each_turn.take(stage)
        mission = deck.card_at[stage[0]]  # only for its name, which is read only in a battle of one lane
        name = mission.gambit.name if mission else ""
        chart.append(Bonus(Source.GAMBIT, each_turn["chart"], name))
        reputation.append(Bonus(Source.GAMBIT, each_turn["reputation"], name))
    for card in deck.lasting if anywhere(heroes.held[unit.first]) else ():
        for bonuses, value in ((chart, card.gambit.each_turn.chart), (reputation, card.gambit.each_turn.reputation)):
            if value:
                bonuses.append(Bonus(Source.GAMBIT, only_if(battle.holds(unit, card), value), card.gambit.name))
    chart.append(Bonus(Source.EARLIER_GAMBIT, heroes.next_chart[unit.first]))
    return chart, reputation


def shifted_row(setup: Setup, totals: Ints, size: Ints) -> Ints:
    """The chart's row for these totals, moved once for each member after the first, as far as the chart's edge."""
    shift = 1 - size if setup.rules.group_shift == "lower" else size - 1
    row: Ints = np.minimum(np.maximum(setup.chart.row(totals) + shift, 0), setup.chart.height - 1)
    return row


def chart_roll(battle: Battle, unit: Unit, rolled: list[Bools]) -> Action:
    """Rolls for the members who roll, and finds the unit's cell. Gives the action that the cell begins."""
    chart, heroes = battle.setup.chart, battle.heroes
    on_the_roll, on_reputation = running_bonuses(battle, unit)
    slots = [battle.this_turn.slot_level.get(hero, 0) for hero in unit.members]
    # Adding the unit's bonuses to each member's roll comes to the same as adding them to the best.
    attacks = [
        attack(battle, hero, ALL, rolls, Purpose.CHART, [Bonus(Source.SPELL_SLOT, slot), *on_the_roll])
        for hero, rolls, slot in zip(unit.members, rolled, slots, strict=True)
    ]
    highest = best([total for _, total in attacks], rolled)
    if len(rolled) == 1:
        row, acts = chart.row(highest), rolled[0]
    else:
        size = headcount(rolled)
        row, acts = shifted_row(battle.setup, highest, size), size > 0
    tide, engagement = battle.this_turn.tide[unit.side], heroes.engagement[unit.first]
    cell = only_if(acts, chart.cell(row, tide, engagement))
    battle.this_turn.cell[unit] = cell
    battle.this_turn.rolled.update(zip(unit.members, rolled, strict=True))

    if battle.log is not None:
        rolls = tuple(
            (one(face), battle.setup.heroes[hero].attack_bonus, one(slot))
            for hero, (face, _), slot, rolls in zip(unit.members, attacks, slots, rolled, strict=True)
            if rolls[0]
        )
        landed = chart.row_labels[row[0]], TIDES[tide[0]], ENGAGEMENTS[engagement[0]], chart.cells[cell[0]]
        battle.log.append(ChartRolled(who(unit, rolled), rolls, itemised(on_the_roll), one(highest), *landed))
    heroes.next_chart[unit.first] *= ~acts

    result = chart.results.take(cell)
    dice = result["dice"].copy()
    return Action(
        battle,
        unit,
        rolled,
        cell,
        dice=[only_if(rolls, dice) for rolls in rolled] if len(rolled) > 1 else [dice],
        reputation=result["reputation"].astype(np.int16),
        fight_due=result["fight"].astype(bool),
        gambit_due=result["gambit"].astype(bool),
        extra_reputation=total(on_reputation, np.zeros(battle.width, np.int16)),
        running_reputation=on_reputation,
        gambit=filled(battle.width, NOTHING, np.int8),
        met_fight=np.zeros(battle.width, bool),
        beat_champion=np.zeros(battle.width, bool),
    )


def fight_step(action: Action) -> None:
    """Plays the cell's FIGHT or, failing that, one that a gambit brings."""
    battle, unit = action.battle, action.unit
    stood = [stands.copy() for stands in battle.standing(unit)]
    if len(lanes := where(action.fight_due & battle.anyone_stands(unit))):
        meet_champion(action, lanes, FightKind.CHART)
    run_action_hooks(action, "at_fight_step")
    if action.accepted_fights:
        fight_champions(action)
        run_action_hooks(action, "after_champions")
    if not anywhere(action.met_fight):
        return
    battle.earned.champion_defeated[unit.side] |= action.beat_champion
    for hero, stands in zip(unit.members, stood, strict=True):
        battle.heroes.fights[hero] += stands & action.met_fight


def split_reputation(action: Action) -> None:
    """Shares the turn's pot among those who made the chart roll. A bearer who lost the relic forfeits their share."""
    battle, unit = action.battle, action.unit
    pot = action.reputation + action.extra_reputation
    if battle.setup.rules.deeds:
        pots = battle.this_turn.pots.setdefault(unit.side, np.zeros(battle.width, np.int32))
        pots += only_if(action.cell > constant(0), pot)  # a unit that made no chart roll has no pot
    shares = np.maximum(headcount(action.rolled), 1) if len(unit.members) > 1 else 1
    each = pot // shares if len(unit.members) > 1 else pot
    gains = [rolled & ~battle.heroes.lost_relic[hero] for hero, rolled in zip(unit.members, action.rolled, strict=True)]
    for hero, gain in zip(unit.members, gains, strict=True):
        battle.heroes.reputation[hero] += only_if(gain, each)
    if battle.log is not None and pot[0] and who(unit, gains):
        from_this_gambit = one(action.extra_reputation) - sum(one(bonus.value) for bonus in action.running_reputation)
        bonuses = itemised([*action.running_reputation, Bonus(Source.THIS_GAMBIT, from_this_gambit)])
        cell = battle.setup.chart.cells[action.cell[0]].reputation
        earned = ReputationEarned(who(unit, gains), cell, one(action.reputation), bonuses, one(shares), one(each))
        battle.log.append(earned)


def count_deeds(battle: Battle) -> None:
    """Once every unit has acted, turns each side's pots into a bonus on its next army roll."""
    for_each = battle.setup.rules.deeds
    for side, pots in sorted(battle.this_turn.pots.items()):
        bonus = np.minimum(pots // for_each, MOST_DEEDS)
        battle.earned.deeds[side] = bonus
        if battle.log is not None and bonus[0] and not battle.armies.winner[0]:
            battle.log.append(DeedsDone(side, one(pots), for_each, one(bonus)))
