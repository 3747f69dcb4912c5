from playwright.sync_api import expect

import warcouncil as wc
from tests.browser.test_every_page import audit, check, check_styles
from tests.pages.test_players import BRIEF, GMS
from tests.samples import HOSTILE, hostile_battle
from warcouncil.files.links.mangled import query_of
from warcouncil.files.links.sent_plan import SentPlan
from warcouncil.pages.player.page import STYLES
from warcouncil.scenario.heroes import Tactics
from warcouncil.text import one_in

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


def test_a_mix_has_a_card_and_a_lost_connection_is_told(finger):
    mix = Tactics(when_losing="reserves", fall_back_below=35)
    finger.page.set_viewport_size(SMALL_PHONE)
    finger.visit(wc.link(wc.change(BRIEF, heroes={"Pip": {"tactics": mix}}), finger.base, players=True)).press("Pip")
    expect(finger.button("Your mix (chosen)")).to_be_visible()
    expect(finger.button("Send this plan to the GM")).to_be_in_viewport(ratio=1)

    banner = finger.page.get_by_text("Out of touch")
    expect(banner).to_have_count(0)
    finger.page.context.set_offline(True)
    try:
        expect(banner).to_be_in_viewport()
    finally:
        finger.page.context.set_offline(False)
    expect(banner).to_have_count(0)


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
        check_styles(phone, STYLES)
        phone.press("Back")
