from playwright.sync_api import expect

import warcouncil as wc
from tests.samples import PARTY, battle, hero
from warcouncil.files.sheets.chart import chart_to_csv, read_chart
from warcouncil.scenario.standard import standard_chart

CHART = chart_to_csv(standard_chart())
PLOTTED = battle(
    heroes=[hero("Ada", group="Wall", tactics={"engagement": "reserves"}), hero("Bo"), hero("Cy")],
    events=[{"name": "Dismay", "when": {"hero_down": "Bo"}, "allies": {"roll": -1}}],
)


def fault(app):
    return app.page.locator(".grid").get_by_role("alert")


def test_a_party_is_made_from_presets_and_edited_on_its_cards(finger):
    finger.open("heroes", battle()).sees("No heroes yet")
    finger.choose("Class", "Druid")
    finger.box("New hero's name").fill("Odo")
    finger.press("Add hero")
    with finger.rerun():
        finger.button("Add hero").dblclick(delay=60)
    finger.press("Keep Odo secret")
    finger.tick("Heavy")
    finger.press("Edit Odo")
    finger.type("Group", "Pair")
    finger.choose("When losing", "Reserves")
    finger.type("1st, Slots", 4)
    finger.type("3rd, Spent", 3)
    expect(fault(finger)).to_have_text("3 is more than the 2 that they have.")
    finger.type("3rd, Spent", 1)
    finger.press("Edit Druid")
    finger.type("Group", "PAIR")
    finger.sees("Druid follows Odo, who chooses for Pair")
    assert finger.page.get_by_text("When losing", exact=True).count() == 0
    odo, druid = finger.scenario.heroes
    assert (odo.secret, odo.tactics.engagement, odo.tactics.when_losing) == (True, "heavily_engaged", "reserves")
    assert (odo.spell_slots, odo.spent_slots, druid.group) == ((3, 3, 2, 2, 1, 1, 1, 1), (3,), "Pair")
    main = finger.page.get_by_test_id("stMain").element_handle()
    finger.page.wait_for_function("main => main.scrollWidth <= main.clientWidth", arg=main)


def test_the_partys_grid_and_a_sheet_keep_the_scenario_whole(app):
    app.open("heroes", PLOTTED).tab("In a grid")
    app.paste("Group, row 2", "wall\t\tallies\n\trogue")
    app.page.evaluate("navigator.clipboard.writeText('Enemy\\r\\n')")
    app.box("Side, row 3").click()
    app.page.keyboard.press("Control+V")
    with app.rerun():
        app.box("Name, row 1").click()
    app.type("Name, row 2", "Bea")
    app.type("HP, row 1", "lots")
    expect(app.box("HP, row 1")).to_have_attribute("aria-invalid", "true")
    app.type("HP, row 1", "5/30")
    expect(app.box("Wounds, row 1")).to_have_value("25")
    _, bea, cy = app.scenario.heroes
    assert (bea.group, cy.side, app.scenario.events[0].when.hero_down) == ("Wall", "enemy", "Bea")

    before = app.scenario
    app.paste("Name, row 1", "Name\tClass\tLevel\tAC\tHP\tSlots\tGold\nAda\tTinker\t5\t3\t31\t4/3\t9")
    app.choose('Which class is "Tinker" most like?', "Cleric")
    for shown in ("4 × 1st, 3 × 2nd", '"Gold" was not used', "will leave the battle: Bea and Cy", "waits for “Bea”"):
        app.sees(shown)
    app.tick("Each slot's level: 4/3 is two slots")
    assert app.scenario == before
    app.press("Use this party")
    (ada,) = app.scenario.heroes
    assert (ada.attack_bonus, ada.spell_slots, ada.tactics.engagement, ada.wounds) == (3, (4, 3), "reserves", 25)
    assert (app.scenario.rules.armor, app.scenario.events[0].when.hero_down) == ("descending", None)

    app.tab("Your own sheet")
    app.upload("party.txt", "Name\tAttack\tAC\tHP\nZoë\t3\t5\t30\n".encode("utf-16"))
    app.tick("Keep the heroes who are not in the sheet")
    app.press("Use this party")
    app.tab("In a grid")
    with app.rerun():
        app.page.get_by_role("button", name="Remove this hero").first.dblclick(delay=60)
    assert app.scenario.heroes == (ada,)


def test_a_chart_is_chosen_edited_pasted_loaded_and_saved(app):
    app.open("house-rules", PARTY).press("Use", app.key("card-chart-heroic"))
    assert app.scenario.chart == "heroic"
    app.type("Column 1, row 7", "9D 0R")
    app.sees("a better roll hurts more")
    edited = app.scenario
    assert (str(edited.chart.rows[3].cells[0]), read_chart(app.download("Save as CSV")).chart) == (
        "9d 0r",
        edited.chart,
    )

    app.type("Lowest roll, row 1", "Wining")
    app.tab("Gambits")
    app.tab("Chart")
    expect(fault(app)).to_have_text('Expected "winning", but found "Wining".')
    expect(fault(app)).to_be_in_viewport()
    expect(app.box("Lowest roll, row 1")).to_have_attribute("aria-invalid", "true")
    app.press("Discard them")
    expect(app.box("Lowest roll, row 1")).to_have_value("Winning")

    lines = CHART.replace(",", "\t").splitlines()
    app.paste("Column 2, row 5", "\n".join(lines[:7]))
    assert app.scenario.chart.rows == standard_chart().rows[:4]
    app.paste("Lowest roll, row 4", "\n".join(lines[3:5]))
    assert app.scenario.chart.rows == standard_chart().rows[:2]

    app.unfold("Bring your own chart")
    app.upload("bad.csv", CHART.replace("3d 1r", "03-Jan", 1).encode())
    expect(app.page.get_by_role("alert")).to_contain_text("(E5)")
    app.box("Or paste its cells, laid out as in the grid above").fill("\n".join(lines))
    app.press("Use these cells")
    assert app.scenario == PARTY
    app.press("Use", app.key("card-chart-own"))
    assert len(app.scenario.chart.rows) == 2


def test_the_deck_is_weighted_and_a_copied_gambit_becomes_a_mission(app):
    app.open("house-rules", PARTY).tab("Gambits")
    app.tick("In play", app.key("card-gambit-shade"))
    app.choose("Weight", "Weight 3", app.key("card-gambit-lure"))
    app.press("Copy", app.key("card-gambit-banner"))
    app.type("Name", "Feint")
    app.tick("Timed mission")
    app.slide("Victory Points", 1)
    app.tick("Secret")
    scenario = app.scenario
    feint = scenario.gambits_in_play[-1]
    assert (scenario.weights, "shade" in scenario.deck) == ({"lure": 3}, False)
    assert (feint.name, feint.kind, feint.stages[0].chart, feint.reward.track) == ("Feint", "mission", -1, 1)
    assert feint.secret
    app.press("Write a new gambit")
    app.sees("Nothing happens.")


def test_switches_are_measured_and_as_published_turns_deeds_off(app):
    app.open("house-rules", wc.change(PARTY, rules={"deeds": 5})).tab("Switches")
    app.sees("Set to Each die:")
    app.choose("Armour comes off", "Each die")
    app.sees("Set to The total:")
    app.tick("As published")
    expect(app.box("Deeds (our own), typed")).to_have_value("0")
    app.type("For each turn (%)", 90)
    expect(app.key("card-switches-losses")).to_contain_text("Allies90%")
    assert app.scenario == wc.change(PARTY, rules={"armor_applies": "each_die"}, losses={"per_turn": 90})


def test_the_oddities_of_one_of_our_charts_are_listed_too(app):
    app.open("house-rules", PARTY).sees("Nobody in this party can reach")


def test_a_party_comes_rested_from_another_of_my_battles(phone):
    earlier = wc.change(PARTY, name="The ford", rules={"armor": "descending"})
    phone.open("armies", wc.change(earlier, heroes={"Pip": {"wounds": 5}})).slide("Magic", 1)
    phone.open("heroes", battle(name="The pass")).unfold("Bring the party")
    phone.press("Bring them")
    brought = phone.scenario
    assert (brought.name, brought.heroes, brought.rules.armor) == ("The pass", PARTY.heroes, "descending")
    assert phone.fits()
