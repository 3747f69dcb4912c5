"""The state in which a battle starts."""

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from warcouncil.dice import lane_keys
from warcouncil.rules.battle.arrays import Armies, Drawn, Earned, Heroes, Plot, ThisTurn
from warcouncil.rules.battle.deck import FREE
from warcouncil.rules.battle.lanes import ENGAGED, Ints
from warcouncil.rules.battle.piles import NOTHING
from warcouncil.rules.battle.setup import Setup, units_of
from warcouncil.rules.battle.state import Answers, Battle, ByTheGm
from warcouncil.scenario.chart import ENGAGEMENTS

WINNER_SIGNS = {"allies": 1, "none": 0, "enemy": -1}


def new_battle(setup: Setup, answers: Answers, seed: int, numbers: ArrayLike) -> Battle:
    """The battles with these numbers, a lane for each, before their first turn."""
    key = lane_keys(seed, numbers)
    width, armies, start = len(key), setup.scenario.armies, setup.scenario.start

    def in_every_lane(values: ArrayLike, dtype: DTypeLike) -> Ints:
        return np.array(values, dtype)[..., None].repeat(width, axis=-1)

    def for_each_hero(value: int, dtype: DTypeLike) -> Ints:
        return np.full((len(setup.heroes), width), value, dtype)

    # Every array is copied as lanes are dropped, so each has the narrowest type that will do.
    gambit_set = setup.deck.pile.dtype if setup.heroes else np.uint8
    champion_set = np.result_type(*(champions.pile.dtype for champions in setup.champions))
    event_set = np.min_scalar_type(2 ** len(setup.scenario.events) - 1)
    most_xp = max(int(champions.xp.sum()) for champions in setup.champions)
    return Battle(
        setup,
        answers,
        int(seed),
        key,
        lane=np.arange(width, dtype=np.int32),
        units=units_of(setup.heroes),
        slots=tuple(setup.slots),
        by_the_gm=ByTheGm(tuple(ENGAGEMENTS.index(army.commander_engagement) for army in armies)),
        armies=Armies(
            track=in_every_lane(start.track, np.int16),
            last_winner=in_every_lane(WINNER_SIGNS[start.last_winner], np.int8),
            winner=in_every_lane(0, np.int8),
            worst_deficit=in_every_lane([max(-start.track, 0), max(start.track, 0)], np.int16),
            break_point=in_every_lane([army.break_point for army in armies], np.int16),
            commander_killed=in_every_lane([army.commander_killed for army in armies], bool),
            fortifications=in_every_lane([army.fortifications for army in armies], np.int16),
            champions=in_every_lane([champions.at_the_start for champions in setup.champions], champion_set),
            defeated=in_every_lane([0, 0], champion_set),
            lives_lost={
                (side, place): np.zeros(width, np.int8)
                for side, champions in enumerate(setup.champions)
                for place in champions.hard_to_kill
            },
        ),
        heroes=Heroes(
            standing=in_every_lane([hero.starting_hit_points > 0 for hero in setup.heroes], bool),
            hit_points=in_every_lane([hero.starting_hit_points for hero in setup.heroes], np.int16),
            damage=for_each_hero(0, np.int32),
            reputation=for_each_hero(0, np.int32),
            champion_xp=for_each_hero(0, np.min_scalar_type(most_xp)),
            turns_stood=for_each_hero(0, np.int8),
            fights=for_each_hero(0, np.int8),
            gambits=for_each_hero(0, np.int8),
            slots_spent=for_each_hero(0, np.int8),
            lost_relic=for_each_hero(False, bool),
            healing_spent={healer: np.zeros(width, np.int16) for healer in setup.healers},
            engagement=for_each_hero(ENGAGED, np.int8),
            stage=for_each_hero(FREE, setup.deck.stage_type if setup.heroes else np.int8),
            held=for_each_hero(0, gambit_set),
            next_chart=for_each_hero(0, np.int16),
            bearer=for_each_hero(0, np.int8),
            warriors=for_each_hero(0, np.int16),
        ),
        drawn=Drawn(in_every_lane(0, gambit_set), in_every_lane(0, gambit_set), in_every_lane([0, 0], gambit_set)),
        plot=Plot(in_every_lane(0, event_set), in_every_lane(0, gambit_set), in_every_lane(NOTHING, np.int8)),
        earned=Earned.nothing(width),
        this_turn=ThisTurn.opening(Earned.nothing(width)),
    )
