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


def test_by_touch_a_hero_is_added_once_and_given_spell_slots(finger):
    finger.open("heroes", battle(heroes=[hero("Odo", group="Pair")])).choose("Class", "Druid")
    with finger.rerun():
        finger.button("Add hero").dblclick(delay=60)
    finger.press("Edit Druid")
    finger.type("1st, Slots", 4)
    finger.type("3rd, Spent", 3)
    expect(fault(finger)).to_have_text("3 is more than the 2 that they have.")
    finger.type("3rd, Spent", 1)
    _, druid = finger.scenario.heroes
    assert (druid.spell_slots, druid.spent_slots) == ((3, 3, 2, 2, 1, 1, 1, 1), (3,))
    finger.type("Group", "PAIR")
    main = finger.page.get_by_test_id("stMain").element_handle()
    finger.page.wait_for_function("main => main.scrollWidth <= main.clientWidth", arg=main)


def test_the_partys_grid_keeps_the_scenario_whole(app):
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

    with app.rerun():
        app.page.get_by_role("button", name="Remove this hero").first.dblclick(delay=60)
    assert app.scenario.heroes == (bea.model_copy(update={"tactics": PLOTTED.heroes[0].tactics}), cy)


def test_a_chart_is_edited_pasted_and_saved(app):
    app.open("house-rules", wc.change(PARTY, chart="heroic"))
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

    app.page.get_by_role("button", name="Insert a row above").nth(1).click()
    app.paste("Lowest roll, row 5", "\t".join(["2", *["1d 1r"] * standard_chart().width]))
    first, inserted, *others = app.scenario.chart.rows
    assert (inserted.lowest, (first, *others)) == (2, standard_chart().rows[:4])
    expect(app.box("Lowest roll, row 5")).to_have_value("2")
