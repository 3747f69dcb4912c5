"""What is shown is what is played: words and figures that once promised something else."""

import pytest
from pydantic import Field

import warcouncil as wc
from tests.samples import battle, hero
from tests.table.play import AUTO, after, always, holding
from warcouncil.analysis.batch import find
from warcouncil.analysis.batch.summary import summarise
from warcouncil.figures.table import odds_by_turn
from warcouncil.reports.blocks.document import to_text
from warcouncil.reports.odds.batch import batch_blocks
from warcouncil.reports.printed.papers import fortunes_table, report
from warcouncil.reports.table.ending import hero_ends
from warcouncil.reports.table.orders import mission_of
from warcouncil.reports.table.standing import running_effects
from warcouncil.reports.words.gambit_terms import terms
from warcouncil.scenario.base import Model
from warcouncil.scenario.validation import validated
from warcouncil.table import moves as mv
from warcouncil.table.game import Game
from warcouncil.table.view import gm_view, past_forecasts

SAFE = hero("Bo", hit_points=2000, tactics={"engagement": "reserves"})
ONE_STARTS_DOWN = battle(heroes=[hero("Ada", hit_points=10, wounds=10), SAFE], rules={"turn_limit": 2})


def test_a_hero_who_starts_down_does_not_fall():
    summary = summarise(ONE_STARTS_DOWN, 500, 1)
    report = to_text(batch_blocks(summary))
    assert "Bo falls under 1 time in" in report
    assert ("more likely than not" in report, report.count("Starts down")) == (False, 2)
    assert find.hero_down(summary, "Ada") is None
    assert "Ada starts the battle down" in repr(wc.risk(ONE_STARTS_DOWN, "Ada", battles=100))


def test_a_hero_who_starts_down_is_no_part_of_an_average():
    harder = wc.change(ONE_STARTS_DOWN, rules={"damage_die": 12})
    compared = wc.compare(ONE_STARTS_DOWN, harder, battles=200)
    assert [row["after"] for row in compared.frame().to_dict("records") if row["measure"] == "party_down"] == [0]
    assert "The average hero: goes down" in repr(compared)
    assert wc.damage_die(ONE_STARTS_DOWN, 0.1, battles=200).down == 0


def test_a_hero_who_starts_down_has_no_line_in_the_odds_at_the_table():
    forecasts = past_forecasts(Game.begin(ONE_STARTS_DOWN, 1).play(AUTO), for_players=False).answer()
    assert [trace.name for trace in odds_by_turn(ONE_STARTS_DOWN, forecasts).data][1:] == ["Bo falls"]


def test_a_card_says_that_it_multiplies_only_what_the_chart_gave():
    gambits = battle().known_gambits
    assert "triples the Reputation from the chart" in " ".join(terms(gambits["serpent"]))
    assert terms(gambits["shade"])[0] == "Now: double damage dice from the chart; double Reputation from the chart."


def test_one_prize_does_not_read_as_two():
    pair = [hero(name, group="Pair", attack_bonus=40) for name in ("Ada", "Bo")]
    enemy = {"champions": [{"name": "Voss", "attack_bonus": 0, "prize": "a horse"}]}
    record = Game.begin(always("0d 1r FIGHT", *pair, enemy=enemy), 1).play(AUTO).record
    assert [row[-1] for row in fortunes_table(record).rows] == ["a horse (shared with Bo)", "a horse (shared with Ada)"]
    assert to_text(hero_ends(record)).count("a horse (shared with Bo)") == 1

    record = Game.begin(always("0d 1r GAMBIT", deck=["that_was_close"]), 1).play(AUTO).play(AUTO).record
    assert fortunes_table(record).rows[0][-1] == "a favour owed (twice)"


@pytest.mark.parametrize("hero_id", [-1, 20, "1.5", 0.5])
def test_a_move_for_no_hero_is_refused_in_words(hero_id):
    with pytest.raises(wc.WarCouncilError, match=r"No hero here|hero: .* use a whole number from 0 to 19\."):
        wc.Table(ONE_STARTS_DOWN).play("engage", hero=hero_id, engagement="reserves")


def test_a_number_with_no_greatest_value_is_refused_in_words():
    class Count(Model):
        count: int = Field(ge=0)

    with pytest.raises(wc.WarCouncilError, match="count: -1 is not allowed; use a whole number of 0 or more"):
        validated(Count, {"count": -1})


def test_an_escort_ends_on_screen_as_soon_as_its_commander_is_dead():
    game = holding("come_with_me", hero("Ada"), hero("Bo"))
    assert "Come With Me" in to_text(running_effects(gm_view(game)))
    game = game.play(mv.MOVES["effect"](effect={"allies": {"commander_killed": True}}))
    view = gm_view(game)
    assert ("Come With Me" in to_text(running_effects(view)), mission_of(view.record, 0)) == (False, None)
    assert mv.Regroup(hero=0, join=1) in view.rulings
    for next_moves in ([AUTO], [mv.Regroup(hero=0, join=1), AUTO]):
        assert to_text(report(after(game, *next_moves).record)).count("Ada had nobody left to guard") == 1
