"""One walk through every page with hostile names, checking what must hold on all of them."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.browser.harness import DESKTOP, PHONE, ROOT
from tests.samples import HOSTILE, hostile_battle, hostile_harvest
from tests.table.play import played
from warcouncil.pages.kit.display import EVERY_PAGE
from warcouncil.pages.kit.markup import style_sheet
from warcouncil.pages.shell import PAGES
from warcouncil.table.saves.format_2 import game_to_token

LIVE = "img, a[href*='example.invalid'], a[href='/x'], svg a, .katex, .stMarkdownColoredText, p strong, p code"
# Streamlit's own markup, which an app cannot change: it has no landmarks, and its uploader has a clashing role.
NOT_OURS = {"region", "landmark-one-main", "presentation-role-conflict"}


def check(app):
    assert app.page.get_by_test_id("stMain").locator(LIVE).count() == 0
    assert app.fits()
    if app.page.viewport_size == PHONE:
        assert app.tiny_text() == []


SHEETS = {path.relative_to(ROOT / "pages").as_posix() for path in (ROOT / "pages").rglob("*.css")} - set(EVERY_PAGE)
MATCHING = """sheets => {
  const selectors = rule => rule.selectorText ?? [...rule.cssRules ?? []].flatMap(selectors);
  return Object.entries(sheets).flatMap(([name, css]) => {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(css);
    const matches = selector => document.querySelector(selector.replace(/::[\\w-]+|:hover|:focus[\\w-]*/g, ":is(*)"));
    return selectors(sheet).filter(matches).map(selector => `${name}: ${selector}`);
  });
}"""


def check_styles(app, named):
    """A rule that would match, in a sheet that the page does not name, is one that the page is missing."""
    assert app.page.evaluate(MATCHING, {name: style_sheet(name) for name in SHEETS - set(named)}) == []


def audit(app):
    app.page.wait_for_timeout(300)  # colours fade in
    found = Axe().run(app.page).response["violations"]
    assert [
        (rule["id"], node["html"][:200]) for rule in found if rule["id"] not in NOT_OURS for node in rule["nodes"]
    ] == []


@pytest.mark.parametrize(("system", "size", "scheme"), [("battle", PHONE, "dark"), ("harvest", DESKTOP, "light")])
def test_users_text_shows_as_typed_and_does_nothing(visitor, server, warm, system, size, scheme):
    app, seen = visitor(server.url, size, scheme, warm), ""
    if system == "battle":
        app.open("", hostile_battle(), battles=1000, t=game_to_token(played(hostile_battle(), 0)))
    else:
        app.open("", hostile_harvest(), battles=1000)
    for page in (page for page in PAGES if page.listed and page.system in (None, system)):
        if page.path:
            app.go(page.path)
        check(app)
        check_styles(app, page.styles)
        audit(app)
        seen += app.text
        for tab in app.page.locator("[role=tab][aria-selected=false]").all_inner_texts():
            app.tab(tab)
            check(app)
            check_styles(app, page.styles)
            seen += app.text
    assert [text for text in HOSTILE if text not in seen] == []
    if system == "battle":  # a widget's label is Markdown
        assert f"Keep {HOSTILE[0]} secret" in seen.replace("\u2060", "")


def test_armies_works_from_the_keyboard_alone(app):
    app.open("armies")
    audit(app)
    for _ in range(40):
        app.page.keyboard.press("Tab")
        if app.page.evaluate("document.activeElement.getAttribute('aria-label')") == "Magic":
            break
    for _ in range(2):  # the second shows that the focus outlasts a redraw
        with app.rerun():
            app.page.keyboard.press("ArrowRight")
    assert app.scenario.allies.magic == 2
