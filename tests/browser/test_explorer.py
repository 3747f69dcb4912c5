from contextlib import closing

from playwright.sync_api import expect

import warcouncil as wc
from tests.browser.harness import serving
from tests.browser.slow_link import SlowLink
from tests.samples import PARTY, battle, hero, largest_battle
from warcouncil.files.links.addresses import to_token
from warcouncil.files.toml import from_toml
from warcouncil.scenario.data import to_toml
from warcouncil.text import percent


def test_the_whole_trip_and_then_the_link_as_a_new_servers_first_request(app, visitor):
    app.open("", PARTY).go("Armies")
    app.sees("60.6%")
    app.slide("Magic", 1, app.key("allies"))
    stronger = wc.change(PARTY, allies={"magic": 1})
    app.sees(percent(wc.odds(stronger).allies, places=1))
    app.sees("d20 +2: Leader +1, Magic +1")

    app.go("Battle")
    app.type("Seed", 7)
    app.press("Another battle")
    story = app.text
    assert app.lead == repr(wc.battle(stronger, 7, 2)).partition("\n")[0]
    app.go("Batch")
    app.sees(percent(wc.simulate(stronger, seed=7).allies))
    app.go("Battle")
    app.button("Share").click()
    link = app.page.get_by_test_id("stCode").last.inner_text()

    with serving() as new:
        friend = visitor(new.url).visit(link.replace(app.base, new.url))
        assert (friend.scenario, friend.text) == (stronger, story)


def test_the_address_survives_back_reload_and_a_restart(visitor):
    with serving() as first:
        app = visitor(first.url).open("armies", PARTY)
        app.slide("Terrain", 2, app.key("enemy"))
        app.tab("Options")
        app.tab("Armies")
        app.back()
        assert (app.scenario.enemy.terrain, app.slider("Terrain", app.key("enemy")).input_value()) == (1, "1")
        app.reload().sees("Terrain +1")
        runs = app.page.evaluate("window.runs")
    with serving(port=first.port):
        app.settle(runs)
        app.slide("Troops", 1, app.key("allies"))
        assert app.scenario == wc.change(PARTY, enemy={"terrain": 1}, allies={"troops": 1})


def test_ten_quick_key_presses_over_a_slow_link_lose_no_edit(visitor, server):
    with closing(SlowLink(server.port)) as link:
        app = visitor(link.url).open("armies", battle())
        link.round_trip = 0.4
        app.slider("Terrain").focus()
        for pause in (30, 250, 60, 300, 30, 220, 400, 30, 260, 230):
            app.page.keyboard.press("ArrowRight")
            app.page.wait_for_timeout(pause)
        app.link("What if").click()  # with the old address in it
        app.sees("How often should the allies win?")
        assert app.scenario.allies.terrain == 10


def test_start_has_the_answer_and_warns_of_a_doomed_hero(app):
    app.open().sees("will win")
    app.sees("War Council's own")
    assert app.scenario == wc.load("the-crossing")
    app.upload("frail.toml", to_toml(battle(name="Frail", heroes=[hero(hit_points=3)])).encode())
    app.sees("is more likely than not to go down")
    assert from_toml(app.download("Save the scenario as a file")).name == "Frail"
    app.press("Open", app.key("card-bundled-last-stand"))
    assert app.scenario == wc.load("last-stand")
    app.press("Carry on")
    assert app.scenario.name == "Frail"


def test_bad_input_gives_one_message_and_leaves_the_scenario(app):
    alerts = app.page.get_by_role("alert")
    app.open("", PARTY).upload("bad.toml", b"[allies]\nleader = 9")
    expect(alerts).to_have_text(["bad.toml: allies.leader: 9 is not allowed; use a whole number from -3 to 3."])
    assert app.scenario == PARTY

    cut = to_token(PARTY)[:-20]
    app.open("armies", s=cut)
    expect(alerts).to_contain_text(["The link is cut off"])
    assert app.query["s"] == cut

    ahead = wc.change(PARTY, start={"track": 2})
    app.open("armies", ahead).slide("Break point", -1, app.key("enemy"))
    expect(alerts).to_contain_text(["The enemy would start 2 behind with a break point of 2"])
    assert app.scenario == ahead


def test_armies_takes_modifiers_champions_and_rules(app):
    app.open("armies", battle()).tab("Modifiers")
    app.press("Add a modifier", app.key("enemy"))
    app.type("Label", "Fog")
    app.type("To turn", 2)
    app.sees("Fog +1")
    app.tab("Champions")
    app.press("Add a champion", app.key("enemy"))
    app.type("Name", "Ogre")
    app.tab("Options")
    app.tick("The Curve")
    enemy = {
        "modifiers": [{"label": "Fog", "value": 1, "to_turn": 2}],
        "champions": [{"name": "Ogre", "attack_bonus": 4}],
    }
    assert app.scenario == battle(enemy=enemy, rules={"curve": True})


def test_a_batch_is_downloaded_and_a_found_battle_opens_told(app):
    app.open("batch", PARTY, battles=1000)
    app.sees("Damage taken, at least")
    app.tab("CSV")
    assert app.download("A row for each hero in each battle").count(b"\n") == 4001
    app.tab("Find a battle")
    app.press("One where they go down")
    app.sees("Turn 1")
    assert (app.query["battle"], "Down" in app.text) == (str(wc.simulate(PARTY, 1000).find(down="Brand")), True)


def test_a_link_starts_no_heavy_work_and_a_large_scenario_says_it_gets_fewer_battles(app):
    app.open("batch", PARTY, battles=1_000_000)
    assert "will win" not in app.text
    app.button("Run 1,000,000 battles").click()
    expect(app.page.get_by_role("progressbar")).to_be_visible()
    app.sees("Sampled from 1,000,000 battles")

    app.open("risk", largest_battle()).sees("nothing is played until you ask")
    app.go("Start")
    app.press("Work it out")
    app.sees("fewer than usual")


def test_sessions_never_see_each_others_scenario(app, visitor):
    app.open().type("Name", "Secret plan")
    assert "Secret plan" not in visitor(app.base).open().text
    app.sees("Secret plan")
