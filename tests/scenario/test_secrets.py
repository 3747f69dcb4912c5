"""The players' copy of a scenario is the one that the GM would have written without the secrets."""

import pytest

import warcouncil as wc
from tests.scenario.plotted import SIEGE, champion, hero, mission
from warcouncil.scenario.data import from_data, to_toml
from warcouncil.scenario.plot.secrets import Secrets, for_players, secrets_of

SECRET = {"secret": True}


def event_names(scenario):
    return [event.name for event in scenario.events]


def test_no_trace_is_left_of_any_kind_of_secret():
    known = {
        "briefing": "Hold the gate.",
        "heroes": [hero("Odo")],
        "enemy": {"champions": [champion("Ogre")], "modifiers": [{"label": "Towers", "value": 1}]},
        "events": [{"name": "Dawn", "when": {"turn": 9}, "wins": "allies"}],
    }
    whole = known | {
        "notes": "The steward is a spy.",
        "heroes": [hero("Vex", group="Pair", tactics={"engagement": "reserves"}, **SECRET), hero("Odo", group="Pair")],
        "enemy": {
            "champions": [champion("Hag", **SECRET), champion("Ogre")],
            "modifiers": [{"label": "Spy", "value": 3, **SECRET}, {"label": "Towers", "value": 1}],
        },
        "gambits": [mission("torch", "Stop the torch", **SECRET), mission("errand", "An errand")],
        "deck": [*wc.BattleScenario().known_gambits, "torch"],
        "weights": {"torch": 4},
        "events": [{"name": "Breach", "track": -1, "offer": "errand", **SECRET}, *known["events"]],
    }
    assert wc.link(from_data(whole), players=True) == wc.link(from_data(known), players=True)
    assert for_players(from_data(whole)).briefing == "Hold the gate."


@pytest.mark.parametrize(
    ("marked", "left"),
    [
        ({"events": {"Breach": SECRET}}, ["Orders", "Despair", "Dawn"]),
        ({"gambits": {0: SECRET}}, ["Despair", "Dawn"]),
        ({"heroes": {"Nib": SECRET}}, ["Breach", "Rally", "Despair", "Dawn"]),
        ({"heroes": {"Odo": SECRET}}, ["Orders", "Breach", "Rally", "Dawn"]),
        ({"enemy": {"champions": {"Hag": SECRET}}}, ["Orders", "Breach", "Despair", "Dawn"]),
        ({"events": {"Breach": {"enemy": {"champions": {"Troll": SECRET}}}}}, ["Orders", "Despair", "Dawn"]),
    ],
)
def test_an_event_that_names_a_secret_is_secret(marked, left):
    assert event_names(for_players(wc.change(SIEGE, **marked))) == left


def test_secrecy_spreads_up_the_list_as_well_as_down():
    events = [
        {"name": "Third", "when": {"unless": ["Imp"]}},
        {"name": "Second", "when": {"after": ["First"]}, "enemy": {"champions": [champion("Imp")]}},
        {"name": "First", **SECRET},
    ]
    assert secrets_of(from_data({"events": events})) == Secrets(events={0, 1, 2}, champions={("enemy", 0)})


def test_a_champion_keeps_a_name_only_if_an_open_event_uses_it():
    assert [each.name for each in for_players(SIEGE).roster("enemy")] == ["Hag", "Champion 1", "Troll"]
    clashing = from_data(
        {
            "allies": {"champions": [champion("Sir Bors", prize="Sir Bors's sword")]},
            "enemy": {"champions": [champion("Champion 1")]},
            "events": [{"name": "Rout", "when": {"after": ["Champion 1"]}}],
        }
    )
    assert "Bors" not in to_toml(for_players(clashing))


def test_what_is_revealed_is_known_without_giving_away_what_it_names():
    scenario = wc.change(SIEGE, gambits={0: SECRET}, heroes={"Odo": SECRET})
    seen = for_players(scenario, Secrets(events=frozenset({1}), heroes=frozenset({0})))
    assert event_names(seen) == ["Breach", "Rally", "Despair", "Dawn"]
    assert not any(word in to_toml(seen) for word in ("torch", "secret"))


def test_the_players_copy_is_its_own_players_copy():
    seen = for_players(wc.change(SIEGE, events={"Orders": SECRET}))
    assert for_players(seen) == seen
