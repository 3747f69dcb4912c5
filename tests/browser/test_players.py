import pytest
from playwright.sync_api import expect

import warcouncil as wc
from tests.browser.test_every_page import audit, check
from tests.samples import HARVEST, HOSTILE, PARTY, battle, hostile_battle
from warcouncil.files.links.mangled import query_of
from warcouncil.files.links.sent_plan import SentPlan
from warcouncil.scenario.heroes import Tactics
from warcouncil.text import one_in

TRAITOR = {"label": "A traitor", "value": 4, "secret": True}
GMS = wc.change(PARTY, briefing="Hold the ford.", notes="The hag is Pip's aunt", enemy={"modifiers": [TRAITOR]})
# A plan search plays two million battles, so these have one hero and two turns.
BRIEF = wc.change(
    GMS.model_copy(update={"heroes": GMS.heroes[2:3]}), heroes={"Pip": {"hit_points": 12}}, rules={"turn_limit": 2}
)
SMALL_PHONE = {"width": 390, "height": 664}  # what is left between a browser's own bars


def test_a_player_picks_a_hero_and_a_card_and_sends_the_plan(finger):
    finger.page.set_viewport_size(SMALL_PHONE)
    link = wc.link(GMS, finger.base, players=True, seed=7)
    finger.visit(link + ").").sees("Hold the ford.")
    assert ("Who are you?" in finger.text, finger.page.get_by_test_id("stMain").get_by_role("link").count()) == (
        True,
        0,
    )
    audit(finger)

    with finger.rerun():
        finger.key("tap-hero-2").tap()
    for level in wc.risk(wc.load(link), "Pip", seed=7).engagements:
        finger.sees(f"Falls {one_in(level['down'])}")
    expect(finger.button("All figures")).to_be_in_viewport(ratio=1)
    audit(finger)

    finger.press("Reserves")
    finger.press("Send this plan to the GM")
    plan = SentPlan.from_token(query_of(finger.reload().copied("Copy the message"))["plan"])
    assert (plan.hero, plan.tactics.engagement) == ("Pip", "reserves")
    finger.back()
    expect(finger.button("Reserves (chosen)")).to_be_visible()

    finger.visit(wc.link(BRIEF, finger.base, players=True)).press("Pip")
    finger.press("My best plan")
    finger.slide("I will fall at most", -1)
    finger.press("Find my best plan")
    finger.press("Take this plan")
    finger.sees("Send your plan to the GM")
    assert (
        wc.simulate(finger.scenario, 20_000).heroes[0]["down_low"]
        < 0.05
        < wc.simulate(BRIEF, 2000).heroes[0]["down_low"]
    )


def test_a_mix_has_a_card_and_can_be_had_back_and_a_lost_connection_is_told(finger):
    mix = Tactics(when_losing="reserves", fall_back_below=35)
    finger.page.set_viewport_size(SMALL_PHONE)
    finger.visit(wc.link(wc.change(BRIEF, heroes={"Pip": {"tactics": mix}}), finger.base, players=True)).press("Pip")
    expect(finger.button("Your mix (chosen)")).to_be_visible()
    expect(finger.button("Send this plan to the GM")).to_be_in_viewport(ratio=1)
    finger.press("Disengaged")
    finger.reload().press("Your mix")
    assert finger.scenario.heroes[0].tactics == mix

    finger.press("Heroic chances")
    finger.press("Take none")
    finger.press("Back")
    finger.sees("refuse heroic chances")
    finger.sees("The figures have moved")

    banner = finger.page.get_by_text("Out of touch")
    expect(banner).to_have_count(0)
    finger.page.context.set_offline(True)
    try:
        expect(banner).to_be_in_viewport()
    finally:
        finger.page.context.set_offline(False)
    expect(banner).to_have_count(0)


def test_a_cut_link_shows_a_player_no_other_battle(phone):
    phone.visit(wc.link(GMS, phone.base, players=True)[:200]).sees("The link is cut off")
    assert ("risk" in phone.text, phone.key("pages").count()) == (False, 0)
    phone.press("Open War Council with an example")
    expect(phone.key("page-start")).to_be_visible()


def test_users_text_does_nothing_on_any_of_the_players_screens(phone):
    scenario = wc.change(hostile_battle(), briefing="\n".join(HOSTILE))
    phone.visit(wc.link(scenario, phone.base, players=True))
    assert [text for text in HOSTILE if text not in phone.text] == []
    check(phone)
    with phone.rerun():
        phone.key("tap-hero-0").click()
    for label in ("With a friend", "Heroic chances", "All figures", "Send this plan to the GM"):
        phone.press(label)
        check(phone)
        phone.press("Back")


def test_a_harvest_player_sees_their_dice_in_each_clash(phone):
    phone.visit(wc.link(HARVEST, phone.base, players=True)).press(HARVEST.heroes[0].name)
    for clash in wc.odds(HARVEST).clashes:
        phone.sees(f"DC {clash['dc']}")
    assert phone.page.get_by_test_id("stMain").get_by_role("link").count() == 0


def test_the_gm_sees_the_true_odds_beside_the_players_and_adopts_a_plan(app):
    app.open("risk", GMS).choose("Hero", "Pip")
    app.sees(repr(wc.risk(GMS, "Pip")).partition("\n")[0])
    for tab, shown in (("Chart", "Where Pip lands"), ("Allies", "With Maren"), ("Gambits", "I Aim To Misbehave")):
        app.tab(tab)
        app.sees(shown)

    app.tab("Players' view")
    true, seen, on_their_screen = (int(text[:-1]) / 100 for text in app.page.locator(".allies > b").all_inner_texts())
    expected = [wc.simulate(scenario, 20_000).allies for scenario in (GMS, PARTY, PARTY)]
    assert [true, seen, on_their_screen] == pytest.approx(expected, abs=0.01)

    app.open("risk", BRIEF).tab("Best plan")
    app.press("Find the best plan")
    app.sees("Within a risk of 10%, Pip earns")
    app.press("Adopt this plan")
    assert (app.scenario.notes, app.scenario.heroes[0].tactics != BRIEF.heroes[0].tactics) == (GMS.notes, True)


def test_risk_helps_when_there_is_no_such_hero(phone):
    phone.open("risk", PARTY, hero="Pipp").sees('No hero here is called "Pipp". Did you mean "Pip"?')
    phone.open("risk", battle()).sees("This scenario has no heroes")


def test_the_gm_merges_a_plan_into_their_own_battle_and_keeps_its_secrets(app):
    def sent(place):
        told = wc.load(wc.link(GMS, players=True))
        return SentPlan.of(told, place, Tactics(engagement="reserves")).link(app.base)

    app.visit(sent(2) + ".").sees("My battles in this browser has no")
    app.type("The GM's link to it", wc.link(GMS, players=True))
    app.sees("That is not the GM's link")
    app.type("The GM's link to it", wc.link(GMS))
    app.sees("Pip: Engagement")
    audit(app)
    app.press("Add it to my battle")
    app.sees("What does Pip risk")

    app.open("")
    app.type("A link, or a player's plan", f"Brand's plan: <{sent(0)}>")
    app.sees("Brand: Engagement")
    app.reload().press("Add it to my battle")
    app.sees("What does Brand risk")
    in_reserves = {"tactics": Tactics(engagement="reserves")}
    assert app.scenario == wc.change(GMS, heroes={"Pip": in_reserves, "Brand": in_reserves})
    assert "plan" not in app.query
    expect(app.open("").page.locator("[class*=st-key-card-battle-]")).to_have_count(1)
