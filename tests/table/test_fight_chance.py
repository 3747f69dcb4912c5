"""The chance to win a FIGHT, which the table shows before it is answered."""

import numpy as np
import pytest

from tests.samples import hero
from tests.table.play import always, until
from warcouncil.reports.blocks.document import to_text
from warcouncil.reports.table.questions import question_blocks
from warcouncil.rules.battle.fights import chance_to_win
from warcouncil.rules.battle.play import start
from warcouncil.rules.battle.turn import play_turn
from warcouncil.table import moves as mv
from warcouncil.table import questions as q
from warcouncil.table.game import Game
from warcouncil.table.view import players_view


@pytest.mark.parametrize(("bonuses", "foe"), [([3], 3), ([0], 8), ([5, 1], 4), ([2, 2, 9], -1)])
def test_it_is_how_often_the_engine_wins(bonuses, foe):
    party = [hero(str(at), attack_bonus=bonus, group="All") for at, bonus in enumerate(bonuses)]
    battles = start(always("0d 0r FIGHT", *party, enemy={"champion_bonus": foe}), 1, np.arange(1, 40_001))
    play_turn(battles)
    assert battles.earned.champion_defeated[0].mean() == pytest.approx(chance_to_win(bonuses, foe), abs=0.01)


@pytest.mark.parametrize(
    ("attack", "slot_counts", "shown"), [(1, "chart_roll", 57), (0, "whole_turn", 66), (19, "chart_roll", 100)]
)
def test_the_question_gives_it_with_any_spell_slot_that_counts(attack, slot_counts, shown):
    caster = hero(attack_bonus=attack, spell_slots=[3])
    rules = {"spell_slots": True, "slot_counts": slot_counts}
    game = Game.begin(always("0d 0r FIGHT", caster, rules=rules, enemy={"champion_bonus": 0}), 1)
    game = until(game.play(mv.Cast(hero=0, level=3)), q.AskFight)
    assert f"the chance to win is {shown}%" in to_text(question_blocks(players_view(game)))
