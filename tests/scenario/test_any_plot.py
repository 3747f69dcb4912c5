"""What must hold of any plot, however its events are tangled."""

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.scenario.plotted import champion, hero, mission
from warcouncil.reports.words.events import event_sentence
from warcouncil.scenario.data import from_data, to_toml
from warcouncil.scenario.edits.change import with_value
from warcouncil.scenario.edits.mending import side_effects
from warcouncil.scenario.fields import value_at
from warcouncil.scenario.plot.secrets import for_players, secrets_of
from warcouncil.scenario.plot.warnings import plot_warnings

EVENTS, HEROES, MISSIONS = ["E0", "E1", "E2", "E3"], ["H0", "H1"], ["m0", "m1"]
LISTS = [("events",), ("heroes",), ("gambits",), ("allies", "champions"), ("enemy", "champions")]


@st.composite
def plots(draw):
    def marked(thing):
        return thing | {"secret": draw(st.integers(0, 4)) == 4}

    names = st.lists(st.sampled_from([*EVENTS, *MISSIONS, "A", "B", *(f"of {name}" for name in EVENTS)]), max_size=2)
    heroes = st.sampled_from([None, *HEROES])
    events = [
        {
            "name": name,
            "when": {"after": draw(names), "unless": draw(names), "hero_down": draw(heroes)},
            draw(st.sampled_from(["allies", "enemy"])): {"champions": [marked(champion(f"of {name}"))]},
        }
        | draw(st.sampled_from([{}, {"offer": "m0"}, {"offer": "m1", "offer_to": "H1"}]))
        for name in EVENTS
    ]
    return from_data(
        {
            "events": [marked(event) for event in events],
            "heroes": [marked(hero(name)) for name in HEROES],
            "gambits": [marked(mission(id_, id_)) for id_ in MISSIONS],
            "allies": {"champions": [marked(champion("A"))]},
            "enemy": {"champions": [marked(champion("B"))]},
        }
    )


@settings(max_examples=60)
@given(plots())
def test_the_players_copy_names_no_secret_and_keeps_every_open_event(scenario):
    secrets, seen = secrets_of(scenario), for_players(scenario)
    hidden = [*(EVENTS[at] for at in secrets.events), *(HEROES[at] for at in secrets.heroes), *secrets.gambits]
    hidden += [scenario.roster(side)[at].name for side, at in secrets.champions]
    assert [name for name in hidden if f'"{name}"' in to_toml(seen)] == []
    assert list(seen.events) == [event for at, event in enumerate(scenario.events) if at not in secrets.events]


@settings(max_examples=60)
@given(plots(), st.sampled_from(LISTS))
def test_any_removal_leaves_a_plot_that_can_be_told_and_says_if_it_changed(scenario, path):
    edited = with_value(scenario, path, value_at(scenario, path)[1:])
    before = {event.name: event for event in scenario.events}
    assert bool(side_effects(scenario, edited)) == any(event != before[event.name] for event in edited.events)
    assert all(event_sentence(edited, event).endswith(".") for event in edited.events)
    assert all(edited.events[warning.place].name in warning.text for warning in plot_warnings(edited))
