"""Renaming or removing what an event names leaves a whole scenario, and a word for the GM."""

import pytest

import warcouncil as wc
from tests.samples import battle
from tests.scenario.plotted import SIEGE, hero
from warcouncil.scenario.data import to_toml
from warcouncil.scenario.edits.change import with_value
from warcouncil.scenario.edits.house_rules import without_own_gambit
from warcouncil.scenario.edits.mending import side_effects
from warcouncil.scenario.fields import value_at
from warcouncil.scenario.plot.references import references
from warcouncil.scenario.plot.secrets import for_players
from warcouncil.scenario.plot.warnings import plot_warnings

HELD = "so it is on hold until it is mended"


def names_used(scenario):
    return [reference.name for event in scenario.events for reference in references(event)]


@pytest.mark.parametrize(
    ("path", "old"),
    [
        (("heroes", 0, "name"), "Odo"),
        (("heroes", 1, "name"), "Nib"),
        (("enemy", "champions", 0, "name"), "Hag"),
        (("events", 1, "name"), "Breach"),
        (("events", 1, "enemy", "champions", 0, "name"), "Troll"),
        (("gambits", 0, "id"), "torch"),
    ],
)
def test_events_follow_a_new_name(path, old):
    renamed = with_value(SIEGE, path, "anew")
    assert names_used(renamed) == ["anew" if name == old else name for name in names_used(SIEGE)]
    assert side_effects(SIEGE, renamed)[0].endswith("to the new name “anew”.")


@pytest.mark.parametrize(
    ("path", "value", "told"),
    [
        (("heroes",), SIEGE.heroes[1:], [f"“Despair” waited for “Odo” to fall, {HELD}"]),
        (("heroes", 1, "side"), "enemy", ["“Orders” makes its offer to any hero, in place of “Nib”"]),
        (("enemy", "champions"), SIEGE.enemy.champions[1:], [f"“Rally” waited for “Hag”, {HELD}"]),
        (("gambits", 0, "stages"), [], ["“Breach” is no longer prevented by “Stop the torch”"]),
        (
            ("events",),
            [SIEGE.events[0], *SIEGE.events[2:]],
            [f"“Rally” waited for “Breach”, {HELD}", f"“Rally” waited for “Troll”, {HELD}"],
        ),
    ],
)
def test_events_forget_what_is_gone(path, value, told):
    edited = with_value(SIEGE, path, value)
    assert side_effects(SIEGE, edited) == [f"The event {words}." for words in told]
    remaining = {event.name for event in edited.events}
    used = sum(len(list(references(event))) for event in SIEGE.events if event.name in remaining)
    assert len(names_used(edited)) == used - len(told)


def waiting_for(when, **changes):
    """An even battle whose one event would win it for the enemy."""
    events = [{"name": "Never", "when": {"turn": 50}}, {"name": "Doom", "when": when, "wins": "enemy"}]
    enemy = {"champions": [{"name": "Hag", "attack_bonus": 40}]}
    return battle(events=events, enemy=enemy, heroes=[hero("Odo", hit_points=2000, **changes)], rules={"turn_limit": 9})


@pytest.mark.parametrize(
    ("when", "path"),
    [
        ({"hero_down": "Odo"}, ("heroes",)),
        ({"after": ["Hag"]}, ("enemy", "champions")),
        ({"after": ["Never"]}, ("events",)),
    ],
)
def test_an_event_whose_cause_is_removed_is_on_hold_until_that_is_back(when, path):
    whole = waiting_for(when)
    removed, *_ = value_at(whole, path)
    held = wc.load(wc.link(with_value(whole, path, value_at(whole, path)[1:])))
    assert wc.odds(held).enemy == wc.odds(wc.change(whole, events=[])).enemy < 0.5
    assert wc.simulate(held, 200).enemy < 0.6
    assert [each.text for each in plot_warnings(held) if "hold" in each.text] == [
        f"“Doom” is on hold: it waited for “{removed.name}”, which is gone."
    ]
    assert with_value(held, path, [removed, *value_at(held, path)]) == whole
    assert wc.odds(with_value(held, ("events", len(held.events) - 1, "missing"), [])).enemy == 1


def test_the_players_see_no_event_happen_early_and_no_name_of_a_removed_secret():
    for secret in (False, True):
        held = with_value(waiting_for({"hero_down": "Odo"}, secret=secret), ("heroes",), [])
        told = for_players(held)
        assert (wc.odds(told).enemy < 0.5, "Odo" in to_toml(told), "Doom" in to_toml(told)) == (True, False, not secret)


def test_removing_a_gambit_takes_its_offer_with_it():
    orders, breach, *_ = without_own_gambit(SIEGE, "torch").events
    assert (orders.offer, orders.offer_to, breach.when.unless) == (None, None, ())


def test_reordering_changes_no_name():
    for key in ("heroes", "events"):
        reordered = with_value(SIEGE, (key,), getattr(SIEGE, key)[::-1])
        assert (sorted(names_used(reordered)), side_effects(SIEGE, reordered)) == (sorted(names_used(SIEGE)), [])


def test_a_new_party_is_not_the_old_one_renamed():
    edited = with_value(SIEGE, ("heroes",), [hero("Ash", hit_points=9), hero("Elm", hit_points=9)])
    assert not {"Ash", "Elm", "Odo", "Nib"} & set(names_used(edited))


def test_a_script_may_rename_but_is_stopped_from_silently_rewriting_the_plot():
    renamed = wc.change(SIEGE, heroes={"Odo": {"name": "Ash"}, "Nib": {"name": "Elm"}})
    assert (renamed.events[3].when.hero_down, renamed.events[0].offer_to) == ("Ash", "Elm")
    with pytest.raises(wc.WarCouncilError, match=r'\(Despair\): no hero is called "Odo"'):
        wc.change(SIEGE, heroes=SIEGE.heroes[1:])


def test_a_misspelt_name_is_a_fault_and_not_something_removed():
    with pytest.raises(wc.WarCouncilError, match='Did you mean "Hag"'):
        with_value(SIEGE, ("events", 2, "when", "after"), ["Hagg"])
