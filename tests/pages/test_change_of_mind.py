"""A change of mind destroys nothing, even across a reload."""

import pytest

import warcouncil as wc
from tests.samples import PARTY, battle, hero
from warcouncil.files.links.addresses import link
from warcouncil.files.links.tokens import pack
from warcouncil.files.sheets.chart import chart_grid
from warcouncil.scenario.edits.house_rules import with_chart_width
from warcouncil.scenario.standard import standard_chart

SIEGE = wc.load("the-siege")
OWN_CHART = with_chart_width(battle(name="Ford"), 7)


def cells(rows):
    return "\n".join(map("\t".join, rows))


@pytest.mark.parametrize("kinds", [["Instant"], ["Lasting", "Open mission", "Instant", "Lasting"]])
def test_a_mission_gets_back_its_terms_and_its_place_in_the_plot(app, kinds):
    cheer = {"name": "Cheer", "secret": True, "when": {"after": ["stop_the_torch"]}}
    siege = wc.change(SIEGE, events=[*SIEGE.events, cheer])
    app.open("house-rules", siege).tab("Your own")
    for kind in kinds:
        app.tick(kind)
    assert (app.scenario.gambits[0].stages, bool(app.scenario.events[-1].missing)) == ((), True)
    assert app.reload().tick("Timed mission").scenario == siege


def test_as_published_gives_deeds_back(app):
    own = battle(rules={"deeds": 8})
    assert app.open("house-rules", own).tick("As published").reload().tick("As published").scenario == own


def test_pasted_rows_cover_only_those_that_they_land_on(app):
    rows = chart_grid(standard_chart())
    app.open("house-rules", battle()).paste(3, 0, cells([row[0], *["9d 9r"] * len(row[1:])] for row in rows[3:5]))
    chart = app.scenario.chart
    assert (str(chart.rows[1].cells[0]), chart.rows[2:]) == ("9d 9r", standard_chart().rows[2:])


def test_no_chart_of_ones_own_is_lost_to_a_paste_or_to_a_second_one(app):
    app.open("house-rules", OWN_CHART).paste(0, 0, cells(chart_grid(standard_chart())[:5]))
    assert app.session.address.chart_set_aside == OWN_CHART.chart
    app.press("Use", "card-chart-heroic").go("Start").press("Restore Ford (with an earlier chart)")
    app.press("Open", "my-battles").go("house-rules").press("Swap it for the one set aside")
    assert app.scenario.chart == OWN_CHART.chart


def test_a_scene_that_is_too_long_stays_in_its_box_until_it_is_mended(app):
    app.open("house-rules", SIEGE).tab("Your own").sees("Up to 400 characters")
    app.type("Scene", "a" * 401).tick("Lasting").go("Plot").go("house-rules")
    assert (app.box("Scene").value, app.alerts) == ("a" * 401, ["401 characters are too many; the limit is 400."])
    assert (app.type("Scene", "a" * 400).alerts, app.scenario.gambits[0].text) == ([], "a" * 400)


def test_targets_outlast_a_reload_and_stay_with_their_battle(app):
    app.open("what-if", PARTY).type("Target, typed", 70).tick("Count the heroes").reload()
    assert (app.box("Target, typed").value, app.widget("Count the heroes", "toggle").value) == (70, False)
    assert app.go("Start").press("Start a new battle").go("what-if").box("Target, typed").value == 50
    assert app.go("Start").press("Carry on").go("what-if").box("Target, typed").value == 70


@pytest.mark.parametrize("token", ["1.abc", pack([]), pack({"win target": 100}), pack({"win target": {}})])
def test_damaged_choices_count_as_not_made(app, token):
    assert (app.open("what-if", battle(), choices=token).box("Target, typed").value, app.alerts) == (50, [])


def test_a_search_stays_when_one_of_its_plans_is_taken_and_goes_when_the_battle_changes(app):
    short = battle(heroes=[hero(hit_points=8)], rules={"turn_limit": 1})
    app.open("risk", short).tab("Best plan").press("Find the best plan").press("Adopt this plan").reload()
    assert (app.scenario != short, "This is their plan now" in app.buttons) == (True, True)
    assert "Find the best plan" in app.go("Armies").slide("Magic", 1).go("Risk").tab("Best plan").buttons

    app.visit(f"{link(short, players=True)}&hero=Ada&screen=best").press("Take this plan")
    assert "Take this plan" in app.open("risk", **app.query | {"screen": "best"}).buttons


def test_an_event_on_hold_is_marked_until_the_gm_takes_it_off(app):
    events = [{"name": "Horn", "when": {"turn": 3}}, {"name": "Riders", "when": {"after": ["Horn"]}, "track": 1}]
    app.open("plot", battle(events=events)).press("Remove", "card-event-0").reload()
    app.sees("“Riders” is on hold: it waited for “Horn”, which is gone.")
    app.sees("It would now happen before the first turn.")
    assert (
        "On hold: it waited for “Horn”" in app.another_tab().open("table", app.scenario).press("Begin the battle").html
    )
    assert app.press("Take it off hold").scenario == battle(events=[{"name": "Riders", "track": 1}])


def test_a_slider_of_twenty_steps_has_a_box_to_type_in(app):
    assert app.open("armies", battle()).type("Fortifications, typed", 1).scenario.allies.fortifications == 1
