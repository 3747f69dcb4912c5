"""What the players know when a war goes on."""

import warcouncil as wc
from tests.samples import battle, hero
from tests.table.play import always
from warcouncil.scenario.plot.secrets import for_players

SIEGE = wc.load("the-siege")


def fought(scenario, seed=1):
    table = wc.Table(scenario, seed=seed)
    table.play("auto", to_the_end=True)
    return table


def test_the_same_field_again_has_no_briefing_and_another_battle_keeps_its_own():
    ended = fought(SIEGE)
    assert (ended.next_battle().briefing, ended.next_battle(SIEGE).briefing) == ("", "")
    assert ended.next_battle(battle(briefing="Hold the ford.")).briefing == "Hold the ford."


def test_secrets_that_came_out_stay_out_and_the_rest_stay_secret():
    modifiers = [
        {"label": label, "value": 1, "from_turn": turn, "secret": True} for label, turn in (("Rain", 1), ("Snow", 9))
    ]
    champions = [{"name": "Hag", "attack_bonus": 40, "secret": True}]
    plotted = wc.change(
        always("0d 1r FIGHT", hero("Xerxes", secret=True, hit_points=2000)),
        allies={"modifiers": modifiers, "champions": [{"name": "Unmet", "attack_bonus": 1, "secret": True}]},
        enemy={"champions": champions},
        gambits=[{"id": id_, "name": id_, "secret": True} for id_ in ("offered", "unseen")],
        deck=[],
        events=[{"name": "Orders", "offer": "offered"}],
        rules={"turn_limit": 3},
    )
    ended = fought(plotted)
    known = for_players(ended.next_battle())
    assert ([each.name for each in known.heroes], [each.from_turn for each in known.allies.modifiers]) == (
        ["Xerxes"],
        [1],
    )
    assert (len(known.enemy.champions), known.allies.champions) == (1, ())
    assert [gambit.secret for gambit in ended.next_battle().gambits] == [False, True]
    assert [each.secret for each in ended.next_battle(battle()).heroes] == [False]
