"""The explorer's widgets, driven from Python. `tests/browser/test_jupyter.py` drives them in JupyterLab."""

import json
import threading

import ipywidgets as widgets
import pytest
from bs4 import BeautifulSoup

import warcouncil as wc
from tests.samples import HOSTILE, PARTY, battle, hostile_battle
from warcouncil.api import exploring
from warcouncil.explorer.background import Background
from warcouncil.explorer.panes import PlotlyWidget
from warcouncil.meter import listening, spend
from warcouncil.scenario.armies import RATINGS

SHORT = wc.change(PARTY, rules={"turn_limit": 4}, allies={"modifiers": [{"label": "Omens", "value": 1}]})


def inside(widget, kind):
    own = [widget] if isinstance(widget, kind) else []
    return own + [each for child in getattr(widget, "children", ()) for each in inside(child, kind)]


def page(explorer):
    return BeautifulSoup("".join(each.value for each in inside(explorer, widgets.HTML)[1:]), "html.parser")


def text(explorer):
    explorer.wait()
    return page(explorer).get_text(" ")


def chart(explorer):
    explorer.wait()
    [plot] = inside(explorer, PlotlyWidget)
    return plot, json.loads(plot.figure)


def open_tab(explorer, title):
    [tabs] = inside(explorer, widgets.Tab)
    tabs.selected_index = tabs.titles.index(title)


def test_every_modifier_has_a_slider_with_its_fields_range():
    controls = wc.explore(SHORT).controls
    keys = [f"{side}.{key}" for side in ("allies", "enemy") for key in (*RATINGS, "fortifications", "break_point")]
    assert {type(controls[key]) for key in (*keys, "allies.modifiers.0.value")} == {widgets.IntSlider}
    assert (controls["enemy.leader"].min, controls["enemy.leader"].max) == (-3, 3)
    assert {"rules.curve", "rules.damage_scale", "heroes.2.tactics.engagement"} <= set(controls)


def test_a_slider_moves_the_scenario_the_odds_and_the_same_chart_to_pythons_figures():
    explorer = wc.explore(SHORT)
    plot, before = chart(explorer)
    explorer.controls["allies.magic"].value = 3
    changed = wc.change(SHORT, allies={"magic": 3})
    batch = wc.simulate(changed)
    assert explorer.scenario == changed
    assert chart(explorer) == (plot, json.loads(batch.figure("swing").to_json())) != (plot, before)
    assert f"{batch.heroes[0]['mean_damage']:.1f}" in text(explorer)


def test_an_edit_shows_the_exact_odds_and_an_estimate_without_sampling(monkeypatch):
    explorer, work = wc.explore(SHORT), []
    explorer.wait()
    monkeypatch.setattr(Background, "start", lambda *_: None)
    with listening(work.append):
        explorer.controls["enemy.terrain"].value = 7
    shown, exact = page(explorer).get_text(" "), wc.odds(explorer.scenario).enemy
    assert (f"{exact:.1%}" in shown, "≈" in shown, sum(work) < 200_000) == (True, True, True)
    assert len([each for each in inside(explorer, widgets.DOMWidget) if "wc-out-of-date" in each._dom_classes]) == 3


def test_newer_work_stops_the_older_and_only_its_result_is_shown():
    background, began, shown = Background(pytest.fail), threading.Event(), []

    def endless():
        began.set()
        while True:
            spend(1)
        yield

    background.start(endless())
    began.wait()
    older = background._thread
    background.start([lambda: shown.append("new")])
    background.wait()
    older.join()
    assert shown == ["new"]


def test_setting_the_scenario_moves_the_controls_even_to_another_rule_set():
    explorer = wc.explore(SHORT)
    slider = explorer.controls["enemy.leader"]
    explorer.scenario = wc.change(SHORT, enemy={"leader": -2})
    assert (explorer.controls["enemy.leader"], slider.value) == (slider, -2)
    explorer.scenario = "border-war"
    explorer.controls["clashes.0.severity"].value = "killing_fields"
    assert explorer.scenario == wc.change("border-war", clashes={0: {"severity": "killing_fields"}})
    assert str(wc.odds(explorer.scenario).series["dice"]) in text(explorer)
    open_tab(explorer, "One series")
    assert chart(explorer)[1] == json.loads(wc.battle(explorer.scenario).figure().to_json())


def test_a_bad_value_keeps_the_last_good_scenario_and_says_why():
    under_way = battle(start={"track": 2})
    explorer = wc.explore(under_way)
    for key, bad, why in (("allies.size", 0, "1,000,000,000"), ("enemy.break_point", 1, "break point")):
        good = explorer.controls[key].value
        explorer.controls[key].value = bad
        assert (explorer.scenario, explorer.controls[key].value, why in text(explorer)) == (under_way, good, True)
    with pytest.raises(wc.WarCouncilError, match="not a scenario"):
        explorer.scenario = 7
    assert explorer.scenario == under_way


def test_the_tabs_give_one_battles_tale_and_a_heros_risk():
    explorer = wc.explore(SHORT, seed=3)
    open_tab(explorer, "One battle")
    [number] = inside(explorer, widgets.BoundedIntText)
    number.value = 5
    assert wc.battle(SHORT, 3, 5).tale.partition("\n")[0] in text(explorer)
    open_tab(explorer, "A hero's risk")
    [hero] = [each for each in inside(explorer, widgets.Dropdown) if each.description == "Hero"]
    hero.label = "Pip"
    assert repr(wc.risk(SHORT, "Pip", seed=3)).partition("\n")[0] in text(explorer)
    explorer.scenario = battle()
    assert "This battle has no heroes" in text(explorer)


def test_the_button_gives_the_link_to_what_is_on_screen_and_an_edit_takes_it_away():
    explorer = wc.explore(SHORT, base="https://example.org/council")
    explorer.controls["rules.curve"].value = True
    inside(explorer, widgets.Button)[0].click()
    address = page(explorer).a["href"]
    assert (wc.load(address), address.startswith("https://example.org/council")) == (explorer.scenario, True)
    explorer.controls["rules.curve"].value = False
    assert page(explorer).a is None


def test_users_text_stays_text():
    explorer = wc.explore(wc.change(hostile_battle(), allies={"modifiers": [{"label": "$x$ \\(y\\)", "value": 1}]}))
    assert (HOSTILE[1] in text(explorer), page(explorer).select("img, script, a")) == (True, [])
    assert not {"$", "\\"} & set(explorer.controls["allies.modifiers.0.value"].description)


def test_without_the_extra_it_says_what_to_install(monkeypatch):
    monkeypatch.setattr(exploring, "find_spec", lambda name: None)
    with pytest.raises(wc.WarCouncilError, match="pip install ipywidgets anywidget"):
        wc.explore(SHORT)


def test_a_scenario_shows_itself_in_short_and_no_two_alike():
    siege = wc.load("the-siege")
    assert repr(siege).startswith("<BattleScenario “Until Dawn at Vellmoor”: The garrison (600) against")
    assert (len(repr(siege)) < 200, len(str(wc.load("border-war"))) < 200) == (True, True)
    assert repr(siege) != repr(wc.change(siege, heroes={"Neve": {"save_chance": 1}}))


def test_a_batchs_turns_are_the_figures_behind_its_swing():
    batch = wc.simulate(PARTY, 2000)
    turns, bands = batch.frame("turns").set_index("turn"), batch.figure("swing").data
    assert turns.sum(axis=1).tolist() == pytest.approx([1] * len(turns))
    assert (turns.allies_won.tolist(), turns.enemy_won.tolist()) == (list(bands[-1].y), list(bands[0].y))
