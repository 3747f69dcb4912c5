"""Drives the phones and the big screen of a shared table, and the GM's invitation."""

import re
import time
from contextlib import suppress

from playwright.sync_api import Error as PlaywrightError
from playwright.sync_api import expect

from tests.browser.harness import PATIENCE, PHONE

TELEVISION = {"width": 1280, "height": 720}
DOUBLE_TAP = 0.5  # seconds


class Screen:
    """A device of its own, with its own cookies. `received` is the body of everything that it has been sent."""

    def __init__(self, browser, link, size=PHONE, scheme="light"):
        is_phone = size == PHONE
        self.context = browser.new_context(
            viewport=size, color_scheme=scheme, has_touch=is_phone, is_mobile=is_phone, ignore_https_errors=True
        )
        self.page, self.received, self.asked = self.context.new_page(), [], []
        self._tapped_at = 0
        self.page.set_default_timeout(PATIENCE)
        self.page.on("request", lambda request: self.asked.append(request.url))
        self.page.on("requestfinished", self._note)
        self.page.goto(link)

    def _note(self, request):
        response = request.response()
        if request.resource_type != "font" and response and response.status != 204:
            with suppress(PlaywrightError):  # a page that has been left has dropped its bodies
                self.received.append(f"{response.all_headers()}{response.text()}")

    def close(self):
        self.page.remove_listener("requestfinished", self._note)
        self.context.close()

    def button(self, name):
        return self.page.get_by_role("button").filter(has_text=re.compile(f"^{re.escape(name)}")).first

    def tap(self, name):
        """Waits for the server's answer, and returns its status."""
        button = self.button(name)
        button.wait_for()
        # The next button may lie where the last one did, and the page ignores the second half of a double tap.
        self.page.wait_for_timeout(max(self._tapped_at + DOUBLE_TAP - time.monotonic(), 0) * 1000)
        expect(self.page.locator("body[data-fresh]")).to_have_count(0)  # a new question ignores taps for a moment
        with self.page.expect_response(lambda response: response.request.method == "POST") as answer:
            button.tap()
        self._tapped_at = time.monotonic()
        expect(self.page.locator(".sending")).to_have_count(0)
        return answer.value.status

    def sees(self, text):
        expect(self.page.locator("body")).to_contain_text(text, use_inner_text=True, ignore_case=True)


def invite(gm, label="Invite the table"):
    """Presses the button, reads the players' link and the big screen's, and goes back to the battle."""
    gm.press(label)
    shown = gm.key("invitation").get_by_test_id("stCode")
    links = [shown.filter(has_text=f"/{page}?r=").inner_text() for page in ("join", "screen")]
    gm.press("Back to the battle")
    return links
