"""The keys of a plot: what they hold, and the one message that a wrong one gets."""

import pytest

import warcouncil as wc
from warcouncil.files.links.addresses import from_token, to_token
from warcouncil.files.toml import from_toml
from warcouncil.scenario.data import from_data, to_toml
from warcouncil.scenario.plot.milestones import Named, milestone
from warcouncil.scenario.standard import heroic_chart, standard_chart

ODO = {"name": "Odo", "attack_bonus": 3, "armor_class": 17, "hit_points": 34}
HAG = {"name": "Hag", "attack_bonus": 5}
TROLL = {"name": "Troll", "attack_bonus": 8}


def message(**keys):
    with pytest.raises(wc.WarCouncilError) as refused:
        from_data(keys)
    return str(refused.value)


def test_a_chart_is_named_or_written_out():
    assert from_data({"chart": "Standard"}) == wc.BattleScenario()
    assert (wc.BattleScenario().chart, wc.BattleScenario().chart_in_play) == (None, standard_chart())
    heroic = from_data({"chart": " HEROIC"})
    assert heroic.chart_in_play == heroic_chart() != standard_chart()
    assert 'chart = "heroic"' in to_toml(heroic)
    assert message(chart="epic").startswith('chart: "epic" is not allowed; use "standard", "heroic" or a table')
    assert message(chart={"rows": []}) == "chart.columns: this is required, but missing."


def test_the_heroic_chart_deals_and_pays_as_the_standard_one():
    def figures(chart):
        return [(cell.dice, cell.reputation) for row in chart.rows for cell in row.cells]

    assert figures(heroic_chart()) == figures(standard_chart())


def test_a_plot_survives_a_file_and_a_link():
    event = {
        "name": "Breach",
        "secret": True,
        "when": {"turn": 4, "track_at_most": 0, "unless": ["Hag"], "hero_down": "Odo", "commander_dead": "Enemy"},
        "enemy": {"champions": [TROLL | {"xp": 450, "prize": "a club"}]},
        "offer": "Lure",
        "offer_to": "Odo",
    }
    scenario = from_data({"chart": "heroic", "heroes": [ODO], "enemy": {"champions": [HAG]}, "events": [event]})
    assert from_toml(to_toml(scenario)) == from_token(to_token(scenario)) == scenario


def test_a_name_means_an_event_a_timed_mission_or_a_champion():
    scenario = from_data(
        {"enemy": {"champions": [HAG]}, "events": [{"name": "Breach", "enemy": {"champions": [TROLL]}}]}
    )
    assert milestone(scenario, "Breach") == Named("event", "Breach", "Breach", 0)
    assert milestone(scenario, "Troll") == Named("champion", "Troll", "Troll", 1, "enemy")
    assert milestone(scenario, "Hold Position")[:3] == ("mission", "hold_position", "Here And No Further")


@pytest.mark.parametrize(
    ("event", "expected"),
    [
        ({"when": {"after": ["Hagg"]}}, '.when.after (Breach): "Hagg" is not an event, a timed mission or a champion.'),
        ({"when": {"unless": ["Twin"]}}, '.when.unless (Breach): "Twin" is the name of 2 champions.'),
        ({"when": {"after": ["relic"]}}, '.when.after (Breach): "relic" is a gambit but not a timed mission'),
        ({"when": {"hero_down": "Oddo"}}, '.when.hero_down (Breach): no hero is called "Oddo". Did you mean "Odo"?'),
        ({"when": {"turn": 0}}, ".when.turn (Breach): 0 is not allowed; use a whole number from 1 to 100."),
        ({"offer": "lur"}, '.offer (Breach): "lur" is not a gambit. Did you mean "lure"?'),
        ({"offer_to": "Odo"}, " (Breach): offer_to names a hero, but there is no offer."),
        ({"offer": "lure", "offer_to": "Foe"}, '.offer_to (Breach): "Foe" fights for the enemy'),
        ({"enemy": {"champions": [{"name": "Imp"}]}}, ".enemy.champions[1].attack_bonus (Breach, Imp): this is req"),
    ],
)
def test_a_wrong_event_is_named_with_its_cause(event, expected):
    champions = [HAG, *[TROLL | {"name": "Twin"}] * 2]
    heroes = [ODO, ODO | {"name": "Foe", "side": "enemy"}]
    said = message(heroes=heroes, enemy={"champions": champions}, events=[{"name": "Breach"} | event])
    assert said.startswith(f"events[1]{expected}")


def test_events_need_their_own_names_but_champions_do_not():
    assert message(events=[{"name": "Dawn"}] * 2).startswith('events: 2 events are called "Dawn"')
    assert len(from_data({"enemy": {"champions": [HAG] * 2}, "events": [{"name": "Hag"}]}).roster("enemy")) == 2


def test_an_army_may_reach_sixty_champions():
    horde = {"champions": [HAG] * 30}
    events = [{"name": "Horde", "enemy": horde}, {"name": "One more", "enemy": {"champions": [TROLL]}}]
    assert len(from_data({"enemy": horde, "events": events[:1]}).roster("enemy")) == 60
    assert message(enemy=horde, events=events).startswith("events[2].enemy.champions (One more): this would bring")


def test_only_a_heros_own_slots_can_be_spent():
    caster = ODO | {"spell_slots": [3, 2, 2]}
    assert from_data({"heroes": [caster | {"spent_slots": [2]}]}).heroes[0].unspent_slots == (3, 2)
    assert message(heroes=[caster | {"spent_slots": [3, 3]}]).startswith("heroes[1].spent_slots (Odo): 2 of level 3")
