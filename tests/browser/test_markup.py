"""All that the pages know of Streamlit's markup is in markup.json, and is still so."""

import re
import sys
from contextlib import suppress

from playwright.sync_api import TimeoutError as PlaywrightTimeoutError

from tests.browser.harness import ROOT, free_port, running
from warcouncil.pages.kit.markup import SELECTORS

SOURCES = {
    path: path.read_text("utf-8") for path in (ROOT / "pages").rglob("*") if path.suffix in (".css", ".js", ".py")
}
# Some last only a moment, so each is struck off as it appears.
STRIKE_OFF = """selectors => {
  window.unseen = selectors;
  const look = () => (window.unseen = window.unseen.filter(selector => !document.querySelector(selector)));
  new MutationObserver(look).observe(document, { subtree: true, childList: true, attributes: true });
}"""


def test_no_other_file_spells_it_out_and_every_name_is_used():
    spelt_out = re.compile(r"data-test|data-stale|data-st-|\.st[A-Z]|\[kind\^?=|st-emotion")
    assert [path.name for path, text in SOURCES.items() if spelt_out.search(text)] == []
    used = {
        name
        for path, text in SOURCES.items()
        if path.suffix != ".py"
        for name in re.findall(r"(?::--|\bmarkup\.)(\w+)", text)
    }
    assert used - {"json"} == set(SELECTORS)


def test_streamlit_still_draws_all_of_it(browser):
    port = free_port()
    command = [sys.executable, "-m", "streamlit", "run", ROOT / "tests/browser/every_widget.py", "--server.port", port]
    with (
        running([*command, "--server.address", "127.0.0.1", "--server.headless", "true"], port, cwd=ROOT) as server,
        browser.new_page() as page,
    ):
        page.goto(server.url)
        page.evaluate(STRIKE_OFF, list(SELECTORS.values()))
        page.get_by_label("Text", exact=True).fill("Typing")
        page.get_by_role("button", name="Run slowly").click()
        page.get_by_role("button", name="Popover").click()
        with suppress(PlaywrightTimeoutError):
            page.wait_for_function("!window.unseen.length")
        assert page.evaluate("window.unseen") == []
