"""Loads a snapshot into any number of lanes, and reads one lane back into a snapshot."""

from collections import Counter

import numpy as np
from numpy.typing import ArrayLike

from warcouncil.rules.battle.army import relic_bonus
from warcouncil.rules.battle.deck import FREE, REFUSED, SENT_BACK
from warcouncil.rules.battle.lanes import ALLIES, ENEMY, one
from warcouncil.rules.battle.piles import NOTHING
from warcouncil.rules.battle.setup import Setup, Unit, slots_left
from warcouncil.rules.battle.snapshot import ArmyState, HeroState, LastingBonus, Snapshot, Status, UnitState
from warcouncil.rules.battle.starting import WINNER_SIGNS, new_battle
from warcouncil.rules.battle.state import Answers, Battle, ByTheGm
from warcouncil.scenario.chart import ENGAGEMENTS
from warcouncil.scenario.heroes import SIDES, Side

_WINNERS: dict[int, Side | None] = {1: "allies", 0: None, -1: "enemy"}


def load(snapshot: Snapshot, setup: Setup, answers: Answers, seed: int, numbers: ArrayLike) -> Battle:
    """A battle between two turns whose lanes all stand as in the snapshot. Each has the dice of one of the numbers."""
    battle = new_battle(setup, answers, seed, numbers)
    battle.turn = snapshot.turn
    battle.armies.track[:] = snapshot.track
    battle.armies.last_winner[:] = WINNER_SIGNS[snapshot.last_winner or "none"]
    battle.armies.winner[:] = WINNER_SIGNS[snapshot.winner or "none"]
    battle.by_the_gm = ByTheGm(
        commander_engagement=tuple(ENGAGEMENTS.index(army.commander_engagement) for army in snapshot.armies),
        modifiers=tuple(army.modifiers for army in snapshot.armies),
        heroes_left=frozenset(at for at, hero in enumerate(snapshot.heroes) if hero.status == "left"),
        truce=snapshot.truce,
        skipped=frozenset(cue.place for cue in setup.cues if cue.event.name in snapshot.skipped),
    )
    _load_plot(battle, snapshot)
    battle.units = tuple(Unit(SIDES.index(setup.heroes[unit.members[0]].side), unit.members) for unit in snapshot.units)
    battle.slots = tuple(
        slots_left(slots, hero.spent_slots) for slots, hero in zip(setup.slots, snapshot.heroes, strict=True)
    )
    for side, army in enumerate(snapshot.armies):
        _load_army(battle, side, army)
    for at, hero in enumerate(snapshot.heroes):
        _load_hero(battle, at, hero)
    for unit in snapshot.units:
        _load_unit(battle, unit)
    return battle


def snapshot_of(battle: Battle) -> Snapshot:
    """How the first lane stands. One taken in mid-turn is good for showing, but not for loading."""
    cues, plot = battle.setup.cues, battle.plot
    return Snapshot(
        turn=battle.turn,
        track=one(battle.armies.track),
        last_winner=_WINNERS[one(battle.armies.last_winner)],
        winner=_WINNERS[one(battle.armies.winner)],
        truce=battle.by_the_gm.truce,
        armies=(_army_state(battle, ALLIES), _army_state(battle, ENEMY)),
        heroes=tuple(_hero_state(battle, hero) for hero in range(len(battle.setup.heroes))),
        units=tuple(_unit_state(battle, unit) for unit in battle.units),
        happened=tuple(cue.event.name for cue in cues if one(plot.happened) & cue.bit),
        skipped=tuple(cue.event.name for cue in cues if cue.place in battle.by_the_gm.skipped),
        missed=tuple(cues[place].event.name for place, missed in sorted(plot.missed.items()) if missed[0]),
        missions_done=_gambit_ids(battle, one(plot.missions_done)),
        offer=None if one(plot.offer) == NOTHING else cues[one(plot.offer)].event.name,
        events_checked=battle.events_checked,
    )


def _load_plot(battle: Battle, snapshot: Snapshot) -> None:
    """Sets the scripted events' state from the snapshot. An unknown name is passed over: the GM may have deleted it."""
    battle.events_checked = snapshot.events_checked
    for cue in battle.setup.cues:
        if cue.event.name in snapshot.happened:
            battle.plot.happened |= cue.bit
        if cue.event.name in snapshot.missed:
            battle.plot.missed[cue.place] = np.ones(battle.width, bool)
        if cue.event.name == snapshot.offer:
            battle.plot.offer[:] = cue.place
    if battle.setup.heroes:
        battle.plot.missions_done[:] = battle.setup.deck.mask(lambda gambit: gambit.id in snapshot.missions_done)


def _load_army(battle: Battle, side: int, army: ArmyState) -> None:
    armies, earned, champions = battle.armies, battle.earned, battle.setup.champions[side]
    if army.size != battle.size(side):
        armies.size[side] = np.full(battle.width, army.size, np.int64)
    armies.break_point[side] = army.break_point
    armies.fortifications[side] = army.fortifications
    armies.commander_killed[side] = army.commander_killed
    armies.champions[side] = champions.pile.mask(map(champions.ids.index, army.champions))
    armies.defeated[side] = champions.pile.mask(map(champions.ids.index, army.defeated))
    for id_, lives in Counter(army.driven_off).items():
        armies.lives_lost[side, champions.ids.index(id_)] = np.full(battle.width, lives, np.int8)
    for bonus in army.lasting:
        armies.lasting[side, bonus.source, bonus.name] = np.full(battle.width, bonus.value, np.int16)
    if battle.setup.heroes:
        battle.drawn.used[side] = battle.setup.deck.mask(lambda gambit: gambit.id in army.used)
    earned.champion_defeated[side] = army.champion_defeated
    earned.fight_refused[side] = army.fight_refused
    earned.gamble[side] = army.gamble
    earned.deeds[side] = army.deeds


def _army_state(battle: Battle, side: int) -> ArmyState:
    armies, earned, champions = battle.armies, battle.earned, battle.setup.champions[side]
    return ArmyState(
        size=one(battle.size(side)),
        break_point=one(armies.break_point[side]),
        relic_bonus=one(relic_bonus(battle, side)),
        fortifications=one(armies.fortifications[side]),
        commander_killed=bool(armies.commander_killed[side][0]),
        commander_engagement=ENGAGEMENTS[battle.by_the_gm.commander_engagement[side]],
        champions=tuple(champions.ids[at] for at in champions.pile.places(one(armies.champions[side]))),
        defeated=tuple(champions.ids[at] for at in champions.pile.places(one(armies.defeated[side]))),
        driven_off=tuple(
            champions.ids[at]
            for (whose, at), lives in sorted(armies.lives_lost.items())
            for _ in range(one(lives) if whose == side else 0)
        ),
        modifiers=battle.by_the_gm.modifiers[side],
        lasting=tuple(
            LastingBonus(source=source, name=name, value=one(value))
            for (whose, source, name), value in armies.lasting.items()
            if whose == side and one(value)
        ),
        used=_gambit_ids(battle, one(battle.drawn.used[side])),
        champion_defeated=bool(earned.champion_defeated[side][0]),
        fight_refused=bool(earned.fight_refused[side][0]),
        gamble=one(earned.gamble[side]),
        deeds=one(earned.deeds[side]),
    )


def _load_hero(battle: Battle, at: int, hero: HeroState) -> None:
    heroes = battle.heroes
    heroes.standing[at] = hero.status == "standing"
    heroes.hit_points[at] = hero.hit_points
    heroes.damage[at] = hero.damage
    heroes.reputation[at] = hero.reputation
    heroes.lost_relic[at] = hero.lost_relic
    if hero.spent_healing:
        heroes.healing_spent[at] = np.full(battle.width, hero.spent_healing, np.int16)


def _hero_state(battle: Battle, hero: int) -> HeroState:
    heroes = battle.heroes
    unspent = battle.slots[hero][one(heroes.slots_spent[hero]) :]
    return HeroState(
        hit_points=one(heroes.hit_points[hero]),
        reputation=one(heroes.reputation[hero]),
        damage=one(heroes.damage[hero]),
        status=_status(battle, hero),
        spent_slots=slots_left(battle.setup.slots[hero], unspent),
        lost_relic=bool(heroes.lost_relic[hero][0]),
        spent_healing=one(heroes.healing_spent.get(hero, 0)),
    )


def _status(battle: Battle, hero: int) -> Status:
    if hero in battle.by_the_gm.heroes_left:
        return "left"
    if battle.heroes.standing[hero][0]:
        return "standing"
    return "retired" if battle.heroes.hit_points[hero][0] else "down"


def _load_unit(battle: Battle, unit: UnitState) -> None:
    heroes, deck, first = battle.heroes, battle.setup.deck, unit.members[0]
    heroes.engagement[first] = ENGAGEMENTS.index(unit.engagement)
    if unit.mission:
        heroes.stage[first] = deck.by_id[unit.mission].stages[unit.mission_turn]
    else:
        heroes.stage[first] = SENT_BACK if unit.sent_back else FREE
    heroes.held[first] = deck.pile.mask(deck.by_id[id_].index for id_ in unit.held)
    heroes.next_chart[first] = unit.next_chart
    heroes.bearer[first] = first if unit.bearer is None else unit.bearer
    heroes.warriors[first] = unit.warriors


def _unit_state(battle: Battle, unit: Unit) -> UnitState:
    heroes = battle.heroes
    stage = one(heroes.stage[unit.first])
    mission = battle.setup.deck.card_at[stage]
    return UnitState(
        members=unit.members,
        engagement=ENGAGEMENTS[one(heroes.engagement[unit.first])],
        mission=mission.gambit.id if mission else None,
        mission_turn=mission.stages.index(stage) if mission else 0,
        sent_back=stage in (REFUSED, SENT_BACK),
        held=_gambit_ids(battle, one(heroes.held[unit.first])),
        next_chart=one(heroes.next_chart[unit.first]),
        bearer=one(heroes.bearer[unit.first]) if mission and mission.mechanic.break_point else None,
        warriors=one(heroes.warriors[unit.first]),
    )


def _gambit_ids(battle: Battle, mask: int) -> tuple[str, ...]:
    if not mask:
        return ()
    deck = battle.setup.deck
    return tuple(deck.cards[place].gambit.id for place in deck.pile.places(mask))
