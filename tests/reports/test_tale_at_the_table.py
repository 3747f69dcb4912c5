"""The tale of a battle that people are playing: with rulings, late arrivals, and an end that no roll brought."""

from tests.samples import battle, hero
from tests.table.play import FORMAT_1, after, always, played, until
from warcouncil.figures import battle as figures
from warcouncil.reports.narration.at_a_glance import battle_headline, hero_cards
from warcouncil.reports.narration.tale.passages import MOST_WORDS, deeds, read_aloud, tale
from warcouncil.scenario.effects import Effect
from warcouncil.table import moves as mv
from warcouncil.table import questions as q
from warcouncil.table.game import Game
from warcouncil.table.saves.format_2 import game_from_token
from warcouncil.table.view import players_view


def text_of(record):
    return " ".join(passage.text for passage in tale(record))


def after_a_turn(*heroes, **keys):
    return until(Game.begin(always("0d 0r", *heroes, **keys), 1).play(mv.RollArmies()), q.AskOrders)


def test_old_saves_with_every_kind_of_ruling_are_told_to_the_gm_and_the_players():
    for saved in FORMAT_1[::4]:
        game = game_from_token(saved["link"])
        for record in (game.record, players_view(game).record):
            assert len(text_of(record).split()) <= MOST_WORDS
            assert all(read_aloud(record, turn) for turn in range(1, record.turns + 1))
            assert len(hero_cards(record)) == len(record.heroes)
            assert figures.swing(record).data


def test_a_wound_by_ruling_is_a_fall_but_a_mistyped_figure_is_not():
    game = after_a_turn(hero(), hero("Bo"))
    mistyped = after(game, mv.SetHitPoints(hero=0, to=0), mv.SetHitPoints(hero=0, to=100))
    assert "Ada" not in text_of(mistyped.record)
    revived = after(game, mv.SetHitPoints(hero=0, to=0, wound=True), mv.SetHitPoints(hero=0, to=5))
    assert read_aloud(revived.record, 2) == "Ada went down. Ada rose again, and rejoined the fight."


def test_a_surrender_a_truce_and_a_commanders_death_are_told_by_name():
    game = after_a_turn(enemy={"name": "Orcs", "commander": "The Warlord"})
    killed = game.play(mv.ApplyEffect(effect=Effect.model_validate({"enemy": {"commander_killed": True}})))
    assert "that the Warlord lay dead" in read_aloud(killed.record, 2)
    yielded = game.play(mv.Surrender(side="enemy")).record
    assert "Orcs surrendered to the allies." in text_of(yielded)
    assert battle_headline(yielded).text == "The allies won by surrender"
    assert "A truce was called" in text_of(game.play(mv.Truce()).record)


def test_a_ruling_after_the_end_leaves_the_last_turns_lines_as_they_were():
    game = played(battle(heroes=[hero()]), 200)
    ruled = game.play(mv.SetReputation(hero=0, to=50)).record
    assert read_aloud(ruled, ruled.turns) == read_aloud(game.record, ruled.turns) != ""
    assert tale(ruled) == tale(game.record)


def test_a_late_hero_has_a_line_from_when_they_came():
    game = after_a_turn(hero())
    joined = until(after(game, mv.Correct(scenario=always("0d 0r", hero(), hero("Bo"))), mv.RollArmies()), q.AskOrders)
    assert "Bo arrived, and joined the allies." in text_of(joined.record)
    assert [trace.x for trace in figures.heroes(joined.record, "hit_points").data] == [(0, 1, 2), (2,)]
    assert deeds(joined.record) == ["Held the line", "Held the line"]
