"""Heroic Gambits: who is eligible, the draw, and what accepting one does at once."""

from collections.abc import Iterator

import numpy as np

from warcouncil.battle.answers import Purpose
from warcouncil.battle.damage import heal
from warcouncil.battle.deck import Card
from warcouncil.battle.events import GambitMet, Steadied, Tested
from warcouncil.battle.lanes import ALL, Ints, one, scaled, where
from warcouncil.battle.rolls import best_attack, succeeds, who
from warcouncil.battle.state import BENCHED, Action, Battle, Unit
from warcouncil.scenario.gambit import Now


def eligible_gambits(battle: Battle, unit: Unit) -> Ints:
    deck, armies, heroes = battle.setup.deck, battle.armies, battle.heroes
    barred = battle.drawn.used[unit.side] | heroes.held[unit.first]
    barred |= deck.too_early(battle.turn)
    for needing, lacking in (
        (deck.missions, heroes.stage[unit.first] > BENCHED),
        (deck.need_own_commander, armies.commander_killed[unit.side]),
        (deck.need_enemy_commander, armies.commander_killed[unit.foe]),
        (deck.need_fortification, armies.fortifications[unit.foe] == 0),
    ):
        if lacking.any():
            barred |= needing if lacking.all() else needing * lacking
    return battle.union(unit, ALL, deck.open_to) & ~barred  # type: ignore[no-any-return]


def offer_gambit(action: Action) -> None:
    battle, unit, deck = action.battle, action.unit, action.battle.setup.deck
    if not deck.cards or not len(lanes := where(action.gambit_due)):
        return
    eligible = eligible_gambits(battle, unit)[lanes]
    if not eligible.all():
        action.gambit_due[lanes] = eligible != 0
        lanes, eligible = lanes[eligible != 0], eligible[eligible != 0]
        if not len(lanes):
            return
    drawn = deck.pile.draw(eligible, lambda tickets: battle.answers.draw(battle, Purpose.GAMBIT, unit, lanes, tickets))
    taken = battle.answers.gambit(battle, unit, lanes, drawn, eligible)
    action.gambit[lanes] = taken
    if battle.log is not None:
        battle.log.append(GambitMet(who(unit, action.rolled), deck.cards[drawn[0]].gambit, bool(taken[0] >= 0)))

    battle.drawn.accepted |= (bits := deck.pile.bits(action.gambit))
    battle.drawn.offered |= bits
    if taken is not drawn:
        battle.drawn.offered[lanes] |= deck.pile.bits(drawn)
    battle.drawn.used[unit.side] |= bits & deck.once
    battle.heroes.held[unit.first] |= bits & deck.lasts
    for hero, rolled in zip(unit.members, action.rolled, strict=True):
        battle.heroes.gambits[hero] += rolled & action.gambit_due
    for card, takers in _by_card(deck.cards, lanes, taken):
        accept(action, card, takers)


def _by_card(cards: list[Card], lanes: Ints, taken: Ints) -> Iterator[tuple[Card, Ints]]:
    order = taken.argsort(kind="stable")
    lanes, edges = lanes.take(order), taken.take(order).searchsorted(np.arange(len(cards) + 1, dtype=np.int8))
    for index in where(edges[1:] > edges[:-1]):
        yield cards[index], lanes[edges[index] : edges[index + 1]]


def accept(action: Action, card: Card, lanes: Ints) -> None:
    battle, unit, now = action.battle, action.unit, card.gambit.now
    if card.kind == "mission":
        battle.heroes.stage[unit.first][lanes] = card.stages.start

    if now.dice_times != 1 or now.failed_save_dice_times is not None:
        _multiply_dice(action, now, lanes)
    if now.reputation_times != 1:
        action.reputation[lanes] *= now.reputation_times
    if now.reputation:
        action.bonus[lanes] += now.reputation
    if now.feats:
        _try_feat(action, now, lanes)
    if now.heal_dice or now.next_chart:
        _heal_or_steady(action, now, lanes)
    if card.mechanic.on_accept:
        card.mechanic.on_accept(action, card, lanes)


def _multiply_dice(action: Action, now: Now, lanes: Ints) -> None:
    battle = action.battle
    for hero, rolled, dice in zip(action.unit.members, action.rolled, action.dice, strict=True):
        times: int | Ints = now.dice_times
        if now.failed_save_dice_times is not None:
            saves = succeeds(battle, hero, lanes, rolled[lanes], Purpose.SAVE, battle.setup.heroes[hero].save_chance)
            times = np.where(saves, now.dice_times, now.failed_save_dice_times)
        dice[lanes] *= times


def _try_feat(action: Action, now: Now, lanes: Ints) -> None:
    battle = action.battle
    rolled = best_attack(battle, action.unit, lanes, battle.standing(action.unit, lanes), Purpose.FEAT)
    earned = np.maximum.reduce([scaled(rolled >= feat.at_least, feat.reputation) for feat in now.feats])
    action.bonus[lanes] += earned
    if battle.log is not None:
        mark = min(feat.at_least for feat in now.feats)
        battle.log.append(Tested(action.unit.first, Purpose.FEAT, one(rolled), mark, one(earned)))


def _heal_or_steady(action: Action, now: Now, lanes: Ints) -> None:
    battle, unit = action.battle, action.unit
    choice = now.heal_dice and now.next_chart
    heals = battle.answers.heals(battle, unit, lanes) if choice else np.full(len(lanes), now.heal_dice > 0)
    if now.heal_dice:
        for hero, stands in zip(unit.members, battle.standing(unit, lanes), strict=True):
            heal(battle, hero, lanes, scaled(heals & stands, now.heal_dice))
    battle.heroes.next_chart[unit.first][lanes] += scaled(~heals, now.next_chart)
    if battle.log is not None and not heals[0]:
        battle.log.append(Steadied(who(unit, action.rolled), now.next_chart))
