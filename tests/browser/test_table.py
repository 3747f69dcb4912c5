from playwright.sync_api import expect

import warcouncil as wc
from tests.samples import PARTY, battle, hero
from tests.table.play import question
from warcouncil.table import questions as q
from warcouncil.table.saves.format_2 import game_from_token

LAPTOP = {"width": 1280, "height": 720}


def game_of(app):
    return game_from_token(app.query["t"])


def usual_answer(app):
    return app.key("answers").get_by_role("button").first


def test_a_notice_on_a_phone_leaves_the_answers_free_to_tap(finger):
    finger.open("table", PARTY).press("Begin the battle")
    finger.press("Roll the armies")
    finger.back()
    finger.tick("Reserves")
    notice, dock = finger.page.get_by_test_id("stToast").bounding_box(), finger.key("dock").bounding_box()
    assert notice["y"] + notice["height"] < dock["y"] / 2


def test_a_whole_battle_by_touch_with_the_question_in_view_and_the_war_continued(finger):
    short = wc.change(PARTY, rules={"turn_limit": 3})
    finger.open("table", battle(name="The next day", heroes=[hero("A stranger")]))
    finger.open("table", short, seed=1).tick("Use the dice of a previewed battle")
    finger.press("Begin the battle")
    assert (game_of(finger).seed, "s" in finger.query, finger.scenario) == (1, False, short)
    asked = set()
    while waiting := question(game_of(finger)):
        if type(waiting) not in asked and finger.key("card-question").count():
            before = finger.key("dock").inner_text()
            assert finger.reload().key("dock").inner_text() == before
        asked.add(type(waiting))
        expect(finger.key("dock")).to_be_in_viewport(ratio=0.99)
        assert finger.fits()
        assert finger.tiny_text() == []
        with finger.rerun():
            usual_answer(finger).tap()
    assert asked & {q.AskGambit, q.AskFight}

    finger.tab("Save and print")
    record, printed = game_of(finger).record, finger.download("The players' report, to print").decode()
    assert finger.lead in finger.page.evaluate(
        "html => new DOMParser().parseFromString(html, 'text/html').body.textContent", printed
    )
    for figure in (f"{record.losses[1].lost:,}", f"{record.heroes[0].xp:,}"):
        assert (figure in finger.key("board").inner_text(), figure in printed) == (True, True)
    saved = finger.download("Save the battle as a file")

    finger.button("Continue the war").tap()
    finger.choose("Next", "The next day")
    expect(finger.key("war")).to_contain_text(f"Nothing carries over for {record.heroes[0].name}")
    finger.tick("Take this party, in place of that battle's own")
    finger.press("On to the next battle")
    assert finger.scenario.name == "The next day"
    assert [each.starting_hit_points for each in finger.scenario.heroes] == list(record.latest.hit_points)
    finger.upload("battle.json", saved)
    assert game_of(finger).record == record


def test_orders_and_redo_outlast_a_reload_and_dice_are_typed(app):
    app.page.set_viewport_size(LAPTOP)
    app.open("table", PARTY, seed=1).tick("We roll our own dice")
    assert b"Heroic Gambits in play" in app.download("The GM sheet")
    with app.rerun():
        app.button("Begin the battle").press("Enter")
    expect(usual_answer(app)).to_be_focused()
    assert game_of(app).seed != 1
    expect(app.button("Undo")).to_be_disabled()
    rows, dock = app.key("units").bounding_box(), app.key("dock").bounding_box()
    assert rows["y"] + rows["height"] <= dock["y"] <= LAPTOP["height"] - dock["height"]

    with app.rerun():  # with no wait between them
        app.key("card-unit-0").get_by_text("Heavy").click()
        app.key("card-unit-1").get_by_text("Reserves").click()
        app.button("Roll the armies").click()
    app.press("Undo")
    app.reload().press("Redo")
    assert [unit.engagement for unit in game_of(app).record.latest.units[:2]] == ["heavily_engaged", "reserves"]

    before = game_of(app)
    app.type("What the d20 shows", "7.5")
    expect(app.page.get_by_role("alert")).to_contain_text('"7.5" is not a roll')
    assert (game_of(app), app.box("What the d20 shows").get_attribute("type")) == (before, "tel")
    app.type("What the d20 shows", 20)
    expect(app.key("card-just-now")).to_contain_text("rolled a total of")
    expect(app.box("What the d20 shows")).to_be_focused()
    app.type("What the d20 shows", 1)
    expect(usual_answer(app)).to_be_focused()
    app.press("Pip: act")
    app.sees("Pip: the chart roll")

    steps = len(game_of(app).moves)
    with app.rerun():
        app.button("Undo").dblclick()
    assert len(game_of(app.reload()).moves) == steps - 1
