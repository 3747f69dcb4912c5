"""The log has a sentence for every event, and leaves none out."""

from dataclasses import fields

import pytest

import warcouncil as wc
from tests.rules.script import Scripted
from tests.samples import battle, hero
from warcouncil.reports.narration.log.chapters import chapters
from warcouncil.reports.narration.log.sentences import sentence
from warcouncil.rules.battle import events as ev
from warcouncil.rules.battle.asking import FightKind
from warcouncil.rules.battle.bonuses import Source
from warcouncil.rules.battle.record import tell
from warcouncil.scenario.armies import Modifier
from warcouncil.scenario.chart import Cell
from warcouncil.scenario.effects import Effect
from warcouncil.table import moves as mv
from warcouncil.table.game import Game
from warcouncil.table.view import players_view

RECORD = Scripted(hero("Ada"), hero("Bo")).record
# A value for each field that is not a number.
VALUES = {
    **dict.fromkeys(["who", "others", "receivers"], (0,)),
    **dict.fromkeys(["gambit", "drawn"], "banner"),
    **dict.fromkeys(["name", "text", "foe", "prize", "champion"], "Words"),
    "cause": "roll",
    "source": Source.EVENT,
    "effect": Effect(),
    "engagement": "engaged",
    "cell": Cell(2, 1, "FIGHT"),
    "kind": FightKind.CHART,
    "ending": ev.Ending.DONE,
    "modifier": Modifier(label="Mud", value=-1),
    "changes": (("Size", "1", "2"),),
}


def made(kind, number=1, **values):
    return kind(**{field.name: VALUES.get(field.name, number) for field in fields(kind)} | values)


@pytest.mark.parametrize("kind", ev.EVENTS.values(), ids=lambda kind: kind.__name__)
def test_every_kind_of_event_has_a_sentence_whatever_its_figures(kind):
    for number in (0, 1):
        assert sentence(RECORD, made(kind, number)).endswith(".")


def test_a_kind_of_event_with_no_sentence_is_an_error():
    with pytest.raises(TypeError, match="Event has no sentence"):
        sentence(RECORD, ev.Event())


@pytest.mark.parametrize(
    ("event", "words"),
    [
        (made(ev.ArmyRolled, total=-2), "The enemy rolled a total of −2."),
        (ev.TrackMoved(1, -1, -2), "The enemy won 2 Victory Points, and led by 1."),
        (ev.TrackMoved(2, 1, -1), "The enemy won 1 Victory Point, leaving the allies ahead by 1."),
        (ev.TrackMoved(0, 0, 0), "The rolls were tied, leaving neither side ahead."),
        (ev.TrackMoved(0, 2, 2, "effect"), "That left the allies ahead by 2."),
        (
            made(ev.ChartRolled, total=15),
            "Ada, Engaged, rolled 15 on the chart: 2 damage dice, 1 Reputation and a FIGHT.",
        ),
        (made(ev.Hurt, lost=4, left=0), "Bo lost 4 hit points, and went down."),
        (ev.CommanderKilled(1, (0, 1)), "Ada and Bo killed the commander of the enemy."),
        (made(ev.ReputationEarned, who=(0, 1), each=0), "Ada and Bo earned no Reputation."),
    ],
)
def test_a_sentence_says_just_what_happened(event, words):
    assert sentence(RECORD, event) == words


@pytest.mark.parametrize("name", [name for name, each in wc.bundled().items() if isinstance(each, wc.BattleScenario)])
def test_the_log_has_every_event_in_order(name):
    record = tell(wc.load(name), 1, 1)
    told = [sentence(record, event) for event in record.events if not isinstance(event, ev.TurnBegan | ev.TurnEnded)]
    assert " ".join(paragraph for chapter in chapters(record) for paragraph in chapter.paragraphs) == " ".join(told)


def test_the_players_log_has_no_trace_of_an_effect_that_is_all_secret():
    ambush = {"name": "Horns", "enemy": {"champions": [{"name": "Vex", "attack_bonus": 3, "secret": True}]}}
    games = (Game.begin(battle(events=[event]), 1).play(mv.Auto()) for event in (ambush, {"name": "Horns"}))
    with_secret, without = (chapters(players_view(game).record) for game in games)
    assert with_secret == without
