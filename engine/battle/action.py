"""Step 3 for a unit: chart roll, gambit, damage, FIGHT, Reputation."""

import numpy as np

from warcouncil.battle.answers import Meeting, Purpose
from warcouncil.battle.damage import take_damage
from warcouncil.battle.declare import present
from warcouncil.battle.events import Absent, ChartRolled, ReputationEarned
from warcouncil.battle.fights import meet_champion
from warcouncil.battle.gambits import offer_gambit
from warcouncil.battle.lanes import ALL, Bools, Ints, Modifiers, itemised, one, scaled, total, where
from warcouncil.battle.rolls import attack, best, headcount, who
from warcouncil.battle.setup import Setup
from warcouncil.battle.state import Action, Battle, Unit


def who_rolls(battle: Battle, unit: Unit) -> list[Bools]:
    """For each member, whether they make this turn's chart roll."""
    acts = present(battle, unit)
    if battle.now.heroes_act is not None:
        acts &= battle.now.heroes_act
    return [stands & acts for stands in battle.standing(unit)]


def act(battle: Battle, unit: Unit) -> None:
    rolled = who_rolls(battle, unit)
    if not any(rolls.any() for rolls in rolled):
        if battle.log is not None and battle.anyone_stands(unit)[0] and not present(battle, unit)[0]:
            battle.log.append(Absent(who(unit, battle.standing(unit))))
        return
    action = chart_roll(battle, unit, rolled)
    offer_gambit(action)
    for hero, dice in zip(unit.members, action.dice, strict=True):
        take_damage(battle, hero, ALL, dice, Purpose.DAMAGE)
    fight_step(action)
    split_reputation(action)


def running_effects(battle: Battle, unit: Unit) -> tuple[Modifiers, Modifiers]:
    """What the unit's gambits add to its chart roll, and to its Reputation."""
    deck, heroes = battle.setup.deck, battle.heroes
    stage = heroes.stage[unit.first]
    effects = deck.effects.take(stage)
    mission = card.gambit.name if (card := deck.card_at[stage[0]]) else ""  # a label is read only at width 1
    chart: list[tuple[str, Ints]] = [(mission, effects["chart"])]
    reputation: list[tuple[str, Ints]] = [(mission, effects["reputation"])]
    for card in deck.lasting:
        for items, value in ((chart, card.gambit.each_turn.chart), (reputation, card.gambit.each_turn.reputation)):
            if value:
                items.append((card.gambit.name, scaled(battle.holds(unit, card), value)))
    chart.append(("An earlier gambit", heroes.next_chart[unit.first]))
    return chart, reputation


def shifted_row(setup: Setup, totals: Ints, size: Ints) -> Ints:
    """A group's row moves once for each member after the first, and stops at the chart's edge."""
    shift = 1 - size if setup.rules.group_shift == "lower" else size - 1
    return (setup.chart.row(totals) + shift).clip(0, setup.chart.height - 1)  # type: ignore[no-any-return]


def chart_roll(battle: Battle, unit: Unit, rolled: list[Bools]) -> Action:
    chart, heroes = battle.setup.chart, battle.heroes
    modifiers, bonuses = running_effects(battle, unit)
    # Adding the unit's modifiers to each member's roll comes to the same as adding them to the best.
    attacks = [
        attack(
            battle, hero, ALL, rolls, Purpose.CHART, [("Spell slot", battle.now.slot_level.get(hero, 0)), *modifiers]
        )
        for hero, rolls in zip(unit.members, rolled, strict=True)
    ]
    highest = best([total for _, total in attacks], rolled)
    if len(rolled) == 1:
        row, acts = chart.row(highest), rolled[0]
    else:
        size = headcount(rolled)
        row, acts = shifted_row(battle.setup, highest, size), size > 0
    tide, engagement = battle.now.tide[unit.side], heroes.engagement[unit.first]
    cell = (1 + row * chart.width + chart.column.take(tide * 4 + engagement)) * acts
    battle.now.cell[unit] = cell

    if battle.log is not None:
        made = [(one(face), one(total)) for face, total in attacks if face[0]]
        shared = sum(value for _, value in itemised(modifiers))
        faces, own = tuple(face for face, _ in made), tuple(total - face - shared for face, total in made)
        landed = one(row), one(tide), one(engagement), chart.cells[cell[0]]
        battle.log.append(ChartRolled(who(unit, rolled), faces, own, itemised(modifiers), one(highest), *landed))
    heroes.next_chart[unit.first] *= ~acts

    result, nothing = chart.results.take(cell), np.zeros(battle.width, np.int16)
    dice = result["dice"].copy()
    return Action(
        battle,
        unit,
        rolled,
        cell,
        dice=[dice * rolls for rolls in rolled],
        reputation=result["reputation"].astype(np.int16),
        fight_due=result["fight"].astype(bool),
        gambit_due=result["gambit"].astype(bool),
        bonus=total(bonuses, nothing),
        bonuses=bonuses,
        gambit=np.full(battle.width, -1, np.int8),
        met_fight=np.zeros(battle.width, bool),
        beat_champion=np.zeros(battle.width, bool),
    )


def fight_step(action: Action) -> None:
    battle, unit = action.battle, action.unit
    stood = [stands.copy() for stands in battle.standing(unit)]
    if len(lanes := where(action.fight_due & battle.anyone_stands(unit))):
        meet_champion(action, lanes, Meeting.CHART)
    for card in battle.setup.deck.special:
        if hook := card.mechanic.at_fight_step:
            in_play = battle.holds(unit, card) if card.mechanic.lasts else action.gambit == card.index
            if len(lanes := where(in_play)):
                hook(action, card, lanes)
    battle.earned.champion_defeated[unit.side] |= action.beat_champion
    for hero, stands in zip(unit.members, stood, strict=True):
        battle.heroes.fights[hero] += stands & action.met_fight


def split_reputation(action: Action) -> None:
    battle, unit = action.battle, action.unit
    each = action.reputation + action.bonus
    if len(unit.members) > 1:
        each //= np.maximum(headcount(action.rolled), 1)
    gains = [rolled & ~battle.heroes.lost_relic[hero] for hero, rolled in zip(unit.members, action.rolled, strict=True)]
    for hero, gain in zip(unit.members, gains, strict=True):
        battle.heroes.reputation[hero] += each * gain
    if battle.log is not None and action.reputation[0] + action.bonus[0] and who(unit, gains):
        running = itemised(action.bonuses)
        bonuses = itemised([*running, ("This gambit", one(action.bonus) - sum(value for _, value in running))])
        cell = battle.setup.chart.cells[action.cell[0]].reputation
        battle.log.append(ReputationEarned(who(unit, gains), cell, one(action.reputation), bonuses, one(each)))
