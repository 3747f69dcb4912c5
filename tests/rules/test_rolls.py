"""Which dice each rule asks for, and how the seed answers. Scripted faces would hide a slip in either."""

import numpy as np
import pytest

from tests.rules.script import FIGHT, GAMBIT, Scripted
from tests.samples import battle, hero
from warcouncil.rules.battle import events as ev
from warcouncil.rules.battle.asking import Purpose, Roll
from warcouncil.rules.battle.exact import exact_odds
from warcouncil.rules.battle.lanes import ALL
from warcouncil.rules.battle.play import start


@pytest.mark.parametrize(
    ("gambit", "sides"),
    [
        ("lure", {"army": 20, "chart": 20, "damage": 4, "attack": 20, "foe_attack": 20, "fight_damage": 4}),
        ("perfect_shot", {"shot": 100}),
        ("wizard", {"save": 100}),
        ("battle_fury", {"healing": 4}),
        ("hold_position", {"feat": 20}),
        ("sarge", {"warriors": 3}),
        ("misbehave", {"gamble": 8, "setback": 3}),
    ],
)
def test_each_rule_rolls_the_die_that_the_rulebook_names(gambit, sides):
    played = Scripted(hero(traits=["ranged", "rogue"]), deck=[gambit], rules={"damage_die": 4})
    played.turn(chart=FIGHT).turn(chart=GAMBIT).turn().turn()
    assert sides.items() <= played.script.sides.items()


@pytest.mark.parametrize("summed", [False, True])
def test_seeded_dice_give_each_lane_its_own_number_of_dice(summed):
    lanes, counts = start(battle(), 1, np.arange(1, 4001)), np.arange(4000, dtype=np.int8) & 3
    faces = lanes.answers.roll(lanes, Roll(Purpose.DAMAGE, 0, 6, counts, summed=summed), ALL)
    totals = np.sum(faces, axis=0)
    assert [(totals[counts == n].min(), totals[counts == n].max()) for n in range(4)] == [(n, 6 * n) for n in range(4)]
    assert summed or np.array_equal(np.count_nonzero(faces, axis=0), counts)


def test_a_unit_is_told_as_absent_only_while_it_stands_and_is_away():
    played = Scripted(hero(traits=["rogue"]), hero("Bo", wounds=100), deck=["misbehave"]).turn(chart=GAMBIT)
    assert [played.turn().all(ev.Absent) for _ in range(2)] == [[ev.Absent((0,))], []]


@pytest.mark.parametrize(("first", "last"), [(1, 1), (2, 2), (2, 3)])
def test_the_exact_odds_count_a_modifier_on_its_own_turns_and_no_others(first, last):
    sure = {"label": "Sure of two points", "value": 30, "from_turn": first, "to_turn": last}
    odds = exact_odds(battle(allies={"modifiers": [sure], "break_point": 10}, enemy={"break_point": 10}))
    gains = np.diff(odds.track_by_turn[:5] @ odds.tracks)
    assert [turn for turn, gain in enumerate(gains, 1) if gain > 1.99] == list(range(first, last + 1))
