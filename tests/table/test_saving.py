"""A save holds what happened, so it outlives the rules; and it may come from anyone."""

import json

import pytest

import warcouncil as wc
from tests.samples import FIRST_BUNDLED, PARTY
from tests.table.play import AUTO, FORMAT_1, FORMAT_2, answer, events, played, question, story, until
from warcouncil import dice
from warcouncil.reports.narration.log.sentences import is_by_hand
from warcouncil.rules.battle import events as ev
from warcouncil.rules.battle import tactics
from warcouncil.rules.battle.setup import setup_of
from warcouncil.scenario import battle as battle_scenario
from warcouncil.scenario.data import from_data, to_data
from warcouncil.scenario.plot.shown import LINES
from warcouncil.scenario.standard import heroic_chart, standard_gambits
from warcouncil.table import moves as mv
from warcouncil.table import questions as q
from warcouncil.table.game import Game
from warcouncil.table.saves.format_2 import (
    game_from_data,
    game_from_file,
    game_from_token,
    game_to_data,
    game_to_file,
    game_to_token,
)
from warcouncil.table.view import gm_view

OLD_QUESTIONS = {
    q.AskOrders: "Declaring",
    q.AskDice: "Rolling",
    q.AskWhoActs: "Ordering",
    q.AskGambit: "Offering",
    q.AskHealing: "Healing",
    q.AskFight: "Facing",
}
LONG = wc.change(
    FIRST_BUNDLED / "even-field.toml", allies={"break_point": 10}, enemy={"break_point": 10}, rules={"damage_die": 4}
)


def step(game):
    """Where the game stands, as the frozen saves of format 1 note it."""
    state, asked = game.record.latest, OLD_QUESTIONS.get(type(question(game)))
    return [asked, gm_view(game).turn, state.track, list(state.hit_points), list(state.reputation)]


@pytest.mark.parametrize("frozen", FORMAT_1, ids=range(len(FORMAT_1)))
def test_a_format_1_save_opens_whole_with_its_story_and_undo(frozen):
    game = game_from_file(frozen["file"])
    record = game.record
    assert game_from_token(frozen["link"]) == game
    assert (record.winner, record.is_over, game.own_dice) == (frozen["winner"], frozen["over"], frozen["own_dice"])
    assert json.loads(json.dumps(record.heroes)) == frozen["heroes"]
    assert [roll.total for roll in events(game, ev.ArmyRolled)] == frozen["army_rolls"]
    assert [str(roll.cell) for roll in events(game, ev.ChartRolled)] == frozen["cells"]
    assert [[offer.gambit, offer.accepted] for offer in events(game, ev.GambitOffered)] == frozen["gambits"]
    assert [fight.won for fight in events(game, ev.Fought)] == frozen["fights"]
    rulings = [e for e in record.events if is_by_hand(record, e)]
    assert len(rulings) == len(frozen["rulings"])

    game = game_from_file(game_to_file(game))
    assert story(game.record) == story(record)
    steps = [step(game)]
    while game.can_undo:
        game = game.undo()
        steps += [step(game)] if step(game) != steps[-1] else []
    assert steps[: len(frozen["steps"])] == frozen["steps"][::-1]


def test_the_frozen_format_1_saves_have_every_kind_of_move():
    moves = [move for frozen in FORMAT_1 for move in json.loads(frozen["file"])["moves"]]
    assert len({move["do"] if isinstance(move, dict) else "dice" for move in moves}) == 18


@pytest.mark.parametrize("frozen", FORMAT_2, ids=range(len(FORMAT_2)))
def test_a_format_2_save_opens_whole(frozen):
    game = game_from_token(frozen["link"])
    record = game.record
    assert (game_from_file(frozen["file"]), game.moves_lost) == (game, 0)
    assert (record.winner, gm_view(game).step, len(record.events)) == (
        frozen["winner"],
        frozen["step"],
        frozen["events"],
    )
    assert [state.track for state in record.timeline] == frozen["tracks"]
    assert json.loads(json.dumps(record.heroes)) == frozen["heroes"]
    assert all(each.name in story(record) for each in record.heroes)
    assert game.undo().redo().record == record


def add_a_gambit(patch, met):
    extra = standard_gambits()[0].model_copy(update={"id": "twenty_second", "name": "One More"})
    deck = (extra, *standard_gambits())
    patch.setattr(battle_scenario, "standard_gambits", lambda: deck)


def drop_the_gambits_met(patch, met):
    deck = tuple(gambit for gambit in standard_gambits() if gambit.id not in met)
    patch.setattr(battle_scenario, "standard_gambits", lambda: deck)


def change_the_chart(patch, met):
    flipped = heroic_chart().model_copy(update={"rows": heroic_chart().rows[:3]})
    patch.setattr(wc.BattleScenario, "chart_in_play", flipped)


def change_the_dice(patch, met):
    patch.setattr(tactics, "die", lambda seed, *rest: dice.die(seed + 1, *rest))


@pytest.mark.parametrize("change_the_rules", [add_a_gambit, drop_the_gambits_met, change_the_chart, change_the_dice])
def test_a_save_opens_with_the_same_past_after_the_rules_change(change_the_rules, monkeypatch):
    game = until(played(LONG, 30), q.AskOrders)
    saved, told = game_to_file(game), story(game.record)
    try:
        change_the_rules(monkeypatch, {offer.gambit for offer in events(game, ev.GambitOffered)})
        setup_of.cache_clear()
        assert until(played(LONG, 30), q.AskOrders).record.events != game.record.events  # the change does bite
        opened = game_from_file(saved)
        assert (opened.turns, story(opened.record)) == (game.turns, told)
        assert opened.play(AUTO).turns[:-1] == game.turns
        assert opened.undo().turns == game.turns[:-1]
    finally:
        setup_of.cache_clear()


def test_moves_of_the_turn_in_progress_that_no_longer_fit_are_dropped_and_counted():
    game = answer(until(Game.begin(wc.change(LONG, deck=["lure"]), 1), q.AskGambit), yes=True)
    game = game if game.moves else game.undo()
    data = game_to_data(game)
    data["moves"] += [{"do": "heal", "hero": 3, "yes": True}, {"do": "act"}]
    opened = game_from_data(data)
    assert (opened.moves, opened.moves_lost) == (game.moves, 2)


def without_lines(scenario):
    def bare(data):
        if isinstance(data, dict):
            return {key: bare(value) for key, value in data.items() if not any(key in keys for keys in LINES.values())}
        return list(map(bare, data)) if isinstance(data, list) else data

    return from_data(bare(to_data(scenario)))


@pytest.mark.parametrize("name", ["even-field", "the-crossing"])
@pytest.mark.parametrize("seed", range(2))
def test_ten_turns_of_four_heroes_fit_a_4_kb_link(name, seed):
    bare = without_lines(wc.load(name))  # a GM's own words add their own length
    scenario = wc.change(bare, rules={"damage_die": 4}, allies={"break_point": 10}, enemy={"break_point": 10})
    game = Game.begin(scenario, seed)
    while game.record.turns < 10:
        game = game.play(question(game).moves[0]) if question(game) else game.play(mv.SetTrack(to=0))
    assert len(scenario.heroes) == 4
    assert len(f"https://battles.example.org/table?t={game_to_token(game)}") <= 4000


@pytest.mark.parametrize(
    ("moves", "message"),
    [
        ([{"do": "act", "hero": "Ada"}], "Move 1, hero: "),
        ([{"do": "auto"}, {"do": "answer", "yes": True}], "Move 2 of the saved battle cannot be played"),
        ([{"do": "auto", "to_the_end": True}, {"do": "auto"}], "The battle is over"),
    ],
)
def test_a_damaged_format_1_save_is_refused_with_the_move(moves, message):
    with pytest.raises(wc.WarCouncilError, match=message):
        game_from_data({"format": 1, "scenario": {}, "seed": 1, "moves": moves})


def put(data, path, value):
    *steps, last = path
    for key in steps:
        data = data[key]
    data[last] = value


SNAPSHOT = ("turns", 0, "snapshot")


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        ((*SNAPSHOT, "heroes", 0, "hit_points"), 999, "after turn 1: .* has 999 hit points"),
        ((*SNAPSHOT, "heroes", 0, "hit_points"), 0, "is standing on 0 hit points"),
        ((*SNAPSHOT, "heroes", 0, "hit_points"), -1, r"turns\[1\].snapshot.heroes\[1\].hit_points"),
        ((*SNAPSHOT, "heroes", 0, "spent_slots"), [9], "slots that they never had"),
        ((*SNAPSHOT, "track"), 50, "no army has broken"),
        ((*SNAPSHOT, "turn"), 7, "says that it is turn 7"),
        ((*SNAPSHOT, "units", 0, "members"), [1], "each in one unit"),
        ((*SNAPSHOT, "units", 0, "held"), ["nonesuch"], "no such gambit"),
        ((*SNAPSHOT, "units", 0), {"members": [0], "mission": "lure", "mission_turn": 5}, "past the last turn"),
        ((*SNAPSHOT, "units", 0, "bearer"), 3, "bearer is not in it"),
        ((*SNAPSHOT, "armies", 1, "champions"), ["Nobody"], "not in the scenario"),
        ((*SNAPSHOT, "happened"), ["Nothing"], "an event that is not in the scenario"),
        (("turns", 0, "events", 4), ["retired", 19, 0], "a hero who is not in the battle"),
        (("turns", 0, "events", 1), ["retired", "Ada"], "figures that no such event can have"),
        (("turns", 0, "events", 1), ["launch", 1], "not a kind of event"),
        ((*SNAPSHOT, "armies", 0, "relic_bonus"), 5, "relic that its heroes do not carry"),
        ((*SNAPSHOT, "armies", 0, "lasting"), [{"source": "gm", "value": 9000}] * 2, "bonuses are too large"),
        (("start", "winner"), "allies", "in turn 1: the battle had already ended"),
        (("start", "track"), 2, "not where its story leaves it"),
        (("turns", 0, "events", 1), ["retired", 0, 0], "do not each roll once"),
        (("turns", 0, "events"), [], "beginning and end"),
        (("moves",), [{"do": "act"}] * 70_000, "at most 60,000 moves"),
        (("undone",), [{"do": "correct", "scenario": {}}] * 400, "at most 300 corrections"),
        (("format",), 3, "Upgrade"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_impossible_save_is_refused_with_the_place_and_the_cause(path, value, message):
    data = game_to_data(Game.begin(PARTY, 1).play(AUTO))
    put(data, path, value)
    with pytest.raises(wc.WarCouncilError, match=message):
        game_from_data(data)
