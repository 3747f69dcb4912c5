"""Heroic Gambits: who is eligible, the draw, and what accepting one does at once."""

from collections.abc import Iterator
from functools import reduce
from itertools import pairwise

import numpy as np

from warcouncil.rules.battle.asking import Purpose
from warcouncil.rules.battle.damage import heal
from warcouncil.rules.battle.deck import SENT_BACK, GambitCard
from warcouncil.rules.battle.events import ChartBonusGained, FeatTried, GambitOffered, PrizeWon
from warcouncil.rules.battle.hooks import hooks_of
from warcouncil.rules.battle.lanes import ALL, ALLIES, Bools, Ints, anywhere, everywhere, filled, one, only_if, where
from warcouncil.rules.battle.piles import NOTHING
from warcouncil.rules.battle.rolls import best_attack, saves, who
from warcouncil.rules.battle.setup import Unit
from warcouncil.rules.battle.state import Action, Battle
from warcouncil.scenario.gambit import Now


def eligible_gambits(battle: Battle, unit: Unit) -> Ints:
    """In each lane, the set of gambits that the unit could draw now."""
    return _needs_met(battle, unit, battle.setup.deck.never_drawn)


def _needs_met(battle: Battle, unit: Unit, leaving_out: int = 0) -> Ints:
    """In each lane, the set of gambits whose needs the unit meets, whether or not they are in the deck."""
    deck, armies, heroes = battle.setup.deck, battle.armies, battle.heroes
    barred = battle.drawn.used[unit.side] | heroes.held[unit.first]
    barred |= deck.too_early(battle.turn) | leaving_out
    for needing, lacking in (
        (deck.missions, heroes.stage[unit.first] > SENT_BACK),
        (deck.need_own_commander, armies.commander_killed[unit.side]),
        (deck.need_enemy_commander, armies.commander_killed[unit.foe]),
        (deck.need_fortification, armies.fortifications[unit.foe] == 0),
    ):
        if anywhere(lacking):
            barred |= needing if everywhere(lacking) else only_if(lacking, needing)
    eligible: Ints = battle.union(unit, ALL, deck.open_to) & ~barred
    return eligible


def offer_scripted_gambit(action: Action) -> None:
    """Wherever an event's offer stands, and the unit made its chart roll and is eligible, lets it accept or refuse."""
    battle, unit, offers = action.battle, action.unit, action.battle.plot.offer
    if unit.side != ALLIES or not battle.setup.cues or not anywhere(offers != NOTHING):
        return
    for cue in battle.setup.cues:
        if not cue.event.offer or (cue.event.offer_to and cue.offer_to not in unit.members):
            continue
        if not anywhere(stands := offers == cue.place):
            continue
        card = battle.setup.deck.by_id[cue.event.offer]
        asked = stands & (action.cell > 0) & (_needs_met(battle, unit) & card.bit != 0)
        if len(lanes := where(asked)):
            _count_offer(action, asked)
            offered, nothing_else = np.full(len(lanes), card.index, np.int8), np.full(len(lanes), card.bit)
            takers = lanes[_offer(action, lanes, offered, nothing_else, cue.event.name) != NOTHING]
            offers[takers] = NOTHING
            action.gambit_due[takers] = False


def draw_gambit(action: Action) -> None:
    """Wherever the cell holds a gambit, draws one that the unit is eligible for, and lets it accept or refuse."""
    battle, unit, deck = action.battle, action.unit, action.battle.setup.deck
    if not deck.cards or not len(lanes := where(action.gambit_due)):
        return
    eligible = eligible_gambits(battle, unit)[lanes]
    if not everywhere(eligible):
        action.gambit_due[lanes] = eligible != 0
        lanes, eligible = lanes[eligible != 0], eligible[eligible != 0]
        if not len(lanes):
            return
    drawn = deck.pile.draw(eligible, lambda tickets: battle.answers.draw(battle, Purpose.GAMBIT, unit, lanes, tickets))
    _count_offer(action, action.gambit_due)
    _offer(action, lanes, drawn, eligible)


def _count_offer(action: Action, asked: Bools) -> None:
    for hero, rolled in zip(action.unit.members, action.rolled, strict=True):
        action.battle.heroes.gambits[hero] += rolled & asked


def _offer(action: Action, lanes: Ints, drawn: Ints, eligible: Ints, offered_by: str = "") -> Ints:
    """Puts a gambit to the unit in each of these lanes, and starts those it accepts. Gives them, or NOTHING."""
    battle, unit, deck = action.battle, action.unit, action.battle.setup.deck
    taken = battle.answers.gambit(battle, unit, lanes, drawn, eligible)
    action.gambit[lanes] = taken
    if battle.log is not None:
        offered = deck.cards[drawn[0]].gambit.id
        battle.log.append(GambitOffered(who(unit, action.rolled), offered, one(taken) != NOTHING, offered_by))

    bits = deck.pile.bits(action.gambit)
    battle.drawn.accepted |= bits
    if len(refusers := where(taken == NOTHING)):
        battle.drawn.refused[lanes[refusers]] |= deck.pile.bits(drawn[refusers])
    battle.drawn.used[unit.side] |= bits & deck.once
    battle.heroes.held[unit.first] |= bits & deck.lasts
    for card, takers in _by_card(deck.cards, lanes, taken):
        if card.stages:
            battle.heroes.stage[unit.first][takers] = card.stages.start
        if card.acts_at_once:
            act_at_once(action, card, takers)
    return taken


def _by_card(cards: list[GambitCard], lanes: Ints, taken: Ints) -> Iterator[tuple[GambitCard, Ints]]:
    """Each card that was taken, with the lanes that took it. One sort is quicker than a search for each card."""
    order = taken.argsort(kind="stable")
    lanes = lanes[order]
    starts = taken[order].searchsorted(np.arange(len(cards) + 1, dtype=np.int8)).tolist()
    for card, (start, stop) in zip(cards, pairwise(starts), strict=True):
        if start < stop:
            yield card, lanes[start:stop]


def act_at_once(action: Action, card: GambitCard, lanes: Ints) -> None:
    """Does what the gambit does in the turn when it is accepted, in these lanes."""
    battle, unit = action.battle, action.unit
    now = battle.answers.gift(battle, card) if card.gambit.gm_chooses else card.gambit.now
    if now.dice_times != 1 or now.failed_save_dice_times is not None:
        _multiply_dice(action, now, lanes)
    if now.reputation_times != 1:
        action.reputation[lanes] *= now.reputation_times
    if now.reputation:
        action.extra_reputation[lanes] += now.reputation
    if now.feats:
        _try_feat(action, now, lanes)
    if now.heal_dice or now.next_chart:
        _heal_or_press_on(action, now, lanes)
    if battle.log is not None and now.prize:
        battle.log.append(PrizeWon(who(unit, action.rolled), now.prize))
    if hook := hooks_of(card).on_accept:
        hook(action, card, lanes)


def _multiply_dice(action: Action, now: Now, lanes: Ints) -> None:
    battle = action.battle
    for hero, rolled, dice in zip(action.unit.members, action.rolled, action.dice, strict=True):
        times: int | Ints = now.dice_times
        if now.failed_save_dice_times is not None:
            times = np.where(saves(battle, hero, lanes, rolled[lanes]), now.dice_times, now.failed_save_dice_times)
        dice[lanes] *= times


def _try_feat(action: Action, now: Now, lanes: Ints) -> None:
    battle = action.battle
    rolled = best_attack(battle, action.unit, lanes, battle.standing(action.unit, lanes), Purpose.FEAT)
    earned = reduce(np.maximum, [only_if(rolled >= feat.at_least, feat.reputation) for feat in now.feats])
    action.extra_reputation[lanes] += earned
    if battle.log is not None:
        mark = min(feat.at_least for feat in now.feats)
        battle.log.append(FeatTried(who(action.unit, action.rolled), one(rolled), mark, one(earned)))


def _heal_or_press_on(action: Action, now: Now, lanes: Ints) -> None:
    battle, unit = action.battle, action.unit
    if now.heal_dice and now.next_chart:
        heals = battle.answers.heals(battle, unit, lanes, now)
    else:
        heals = filled(len(lanes), now.heal_dice > 0, bool)
    if now.heal_dice and anywhere(heals):
        for hero, stands in zip(unit.members, battle.standing(unit, lanes), strict=True):
            heal(battle, hero, lanes, only_if(heals & stands, now.heal_dice))
    if now.next_chart:
        battle.heroes.next_chart[unit.first][lanes] += only_if(~heals, now.next_chart)
    if battle.log is not None and not heals[0]:
        battle.log.append(ChartBonusGained(who(unit, action.rolled), now.next_chart))
