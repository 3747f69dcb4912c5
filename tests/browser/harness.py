"""Starts servers and Chromium on loopback, and drives the app. Tests, screenshots and benchmarks share it."""

import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import urlencode, urlsplit

from playwright.sync_api import Error as PlaywrightError
from playwright.sync_api import expect, sync_playwright

from warcouncil.files.links.addresses import from_link, to_token
from warcouncil.files.links.mangled import query_of

ROOT = Path(__file__).parents[2]
CHROMIUM = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
DESKTOP, PHONE = {"width": 1280, "height": 900}, {"width": 390, "height": 844}
PATIENCE = 60_000  # a cold server and a cold browser take half of this on a busy machine
_QUIET = ["--disable-background-networking", "--disable-quic", "--disable-component-update", "--disable-sync"]
_TEST_NAMES = "--host-resolver-rules=MAP *.test 127.0.0.1"  # so that a server on loopback can have a public name
# Chromium spends over a second of each new window on drawing its own address bar. This flag replaces
# Playwright's, so it also names the features that would use the network or hold a page back.
_UNWANTED = """WebUIOmniboxPopup WebUIOmniboxAimPopup WebUIOmniboxFullPopup PreloadTopChromeWebUI InitialWebUI
WebUIReloadButton DialMediaRouteProvider MediaRouter GlobalMediaControls OptimizationHints Translate HttpsUpgrades
LensOverlay PaintHolding RenderDocument DestroyProfileOnBrowserClose AvoidUnnecessaryBeforeUnloadCheckSync
HttpsFirstBalancedModeAutoEnable NetworkTimeServiceQuerying AimEnabled AvoidCorsURLLoaderRestartOnRedirect"""

# A quick run leaves no mark on the page, so runs are counted by the server's "script finished" message: the
# only short one that ends in its field, 6: 0 for the page, and 3 for a fragment. A request starts with its field, 11.
COUNT_RUNS = """
window.clipboard = navigator.clipboard;
window.runs = 0;
window.asked = 0;
window.answered = 0;
window.WebSocket = class extends WebSocket {
  constructor(...args) {
    super(...args);
    this.addEventListener("message", ({data}) => {
      const bytes = new Uint8Array(data), asked = window.asked;
      const ending = bytes.length < 80 && bytes.at(-2) === 6 << 3 ? bytes.at(-1) : null;
      if (ending === 0 || ending === 3)
        setTimeout(() => requestAnimationFrame(() => { window.runs += !ending; window.answered = asked; }), 40);
    });
  }
  send(bytes) {
    if (bytes[0] === (11 << 3 | 2)) window.asked++;
    super.send(bytes);
  }
};
"""
SETTLED = """runs => window.runs > runs && window.answered === window.asked
  && !document.querySelector(`html[data-holding], html:not([data-guarded]) .st-key-gestures,
                              html:not([data-stored]) .st-key-storage`)
  && document.querySelector('[data-test-script-state="notRunning"]')
  && !document.querySelector('[data-stale="true"], .awaiting, [data-testid="stSkeleton"]')"""

expect.set_options(timeout=PATIENCE)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def _accepts(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def running(command, port, **options):
    """The process, once it listens on the port. No request is made, so the test's is the first."""
    with tempfile.TemporaryFile("w+") as log:
        process = subprocess.Popen(list(map(str, command)), stdout=log, stderr=log, **options)
        process.output = lambda: (log.seek(0), log.read())[1]
        try:
            deadline = time.monotonic() + 60
            while not _accepts(port):
                assert process.poll() is None, process.output()
                assert time.monotonic() < deadline, process.output()
                time.sleep(0.05)
            process.port, process.url = port, f"http://127.0.0.1:{port}"
            yield process
        finally:
            process.kill()
            process.wait()


def serving(*flags, port=None, command=(sys.executable, "-m", "warcouncil.cli"), **options):
    port = port or free_port()
    options.setdefault("cwd", tempfile.gettempdir())
    return running([*command, "--port", port, "--no-browser", *flags], port, **options)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        flags = [*_QUIET, _TEST_NAMES, "--disable-gpu", f"--disable-features={','.join(_UNWANTED.split())}"]
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=flags)
        yield browser
        browser.close()


class App:
    """A new tab. Opened on the browser it has nothing stored; on a context, it shares that context's cache."""

    def __init__(self, browser, base, size=DESKTOP, scheme="light"):
        self.base, self.elsewhere = base, []
        self.page = browser.new_page()
        self.page.set_viewport_size(size)
        self.page.emulate_media(color_scheme=scheme)
        self.page.add_init_script(COUNT_RUNS)
        self.page.set_default_timeout(PATIENCE)
        self.page.on("request", self._note_request)

    def close(self):
        """Closes the tab, and leaves nothing stored for the next test that shares its browser."""
        if not self.page.is_closed():
            with suppress(PlaywrightError):  # a page that never loaded has no storage
                self.forget_battles()
            self.page.close()

    def forget_battles(self):
        """Leaves the app, and clears all that would bring My battles back."""
        self.page.evaluate("localStorage.clear(); Storage.prototype.setItem = () => {}; window.fetch = null")
        self.page.goto("about:blank")  # so that no reply still on its way sets the cookie again
        self.page.context.clear_cookies(name=re.compile("warcouncil_battles"))

    def _note_request(self, request):
        url = urlsplit(request.url)
        if url.scheme not in ("data", "blob") and url.netloc != urlsplit(self.base).netloc:
            self.elsewhere.append(request.url)

    def settle(self, runs):
        self.page.wait_for_function(SETTLED, arg=runs, polling=30)
        assert not self.page.get_by_test_id("stException").count(), "the page raised"
        return self

    @contextmanager
    def rerun(self):
        runs = self.page.evaluate("window.runs")
        yield
        self.settle(runs)

    def visit(self, url):
        self.page.goto(url)
        return self.settle(0)

    def open(self, path="", scenario=None, **query):
        query = ({"s": to_token(scenario)} if scenario else {}) | query
        return self.visit(f"{self.base}/{path}?{urlencode(query)}".removesuffix("?"))

    def reload(self):
        self.page.reload()
        return self.settle(0)

    def back(self):
        with self.rerun():
            self.page.evaluate("history.back()")

    def link(self, page):
        """The navigation's link to a page, given by its path in any case or spacing, or as "Start"."""
        path = page.lower().replace(" ", "-").removeprefix("start")
        link = self.key("pages").locator(f'a[href^="{path}?"]')
        if not link.is_visible():
            self.page.locator(".menu summary").click()
        return link

    def go(self, page):
        link = self.link(page)
        with self.rerun():
            link.click()

    def share(self):
        """Opens the Share panel."""
        self.press("Share")
        return self

    def tab(self, name):
        with self.rerun():
            self.page.get_by_role("tab", name=name, exact=True).click()

    def button(self, name, within=None):
        labelled = self.page.get_by_text(name, exact=True)
        return (within or self.page).get_by_role("button").filter(has=labelled).first

    def press(self, name, within=None):
        with self.rerun():
            self.button(name, within).click()

    def tick(self, label, within=None):
        """A toggle, checkbox, radio or segment."""
        with self.rerun():
            (within or self.page).get_by_text(label, exact=True).first.click()

    def slider(self, label, within=None):
        return (within or self.page).locator(f'input[type=range][aria-label="{label}"]').first

    def slide(self, label, steps, within=None):
        for _ in range(abs(steps)):
            with self.rerun():
                self.slider(label, within).press("ArrowRight" if steps > 0 else "ArrowLeft")

    def box(self, label, within=None):
        return (within or self.page).get_by_label(label, exact=True).and_(self.page.locator("input, textarea")).first

    def type(self, label, text, within=None):
        box = self.box(label, within)
        box.fill(str(text))
        with self.rerun():
            box.press("Control+Enter" if box.evaluate("box => box.tagName") == "TEXTAREA" else "Enter")

    def choose(self, label, option, within=None):
        self.box(label, within).scroll_into_view_if_needed()
        self.page.wait_for_timeout(100)  # a scroll would close the list
        self.box(label, within).click()
        with self.rerun():
            self.page.get_by_role("option", name=option).first.click()

    def unfold(self, label):
        self.page.locator("summary").filter(has_text=label).first.click()

    def upload(self, name, content):
        with self.rerun():
            self.page.locator("input[type=file]").first.set_input_files(
                {"name": name, "mimeType": "", "buffer": content}
            )

    def paste(self, label, text):
        """Into the box with this label, through the clipboard."""
        self.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
        self.box(label).click()
        self.page.evaluate("text => navigator.clipboard.writeText(text)", text)
        with self.rerun():
            self.page.keyboard.press("Control+V")

    def fits(self):
        """Whether the page needs no sideways scrolling."""
        return self.page.get_by_test_id("stMain").evaluate("main => main.scrollWidth <= main.clientWidth")

    def tiny_text(self):
        """Each text on the page that is set smaller than 12 px."""
        return self.page.get_by_test_id("stMain").evaluate("""main => [...main.querySelectorAll("*")]
          .filter(each => each.checkVisibility() && parseFloat(getComputedStyle(each).fontSize) < 12)
          .flatMap(each => [...each.childNodes].map(node => node.data?.trim()).filter(Boolean))""")

    def download(self, label):
        with self.page.expect_download() as download:
            self.button(label).click()
        return Path(download.value.path()).read_bytes()

    def copied(self, label):
        """What the copy button with this label puts on the clipboard."""
        self.button(label).click()
        expect(self.page.get_by_role("status").filter(has_text="Copied")).to_be_visible()
        self.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
        return self.page.evaluate("window.clipboard.readText()")

    def key(self, name):
        return self.page.locator(f".st-key-{name}")

    def sees(self, text):
        expect(self.page.get_by_test_id("stMain")).to_contain_text(text)

    @property
    def text(self):
        return self.page.get_by_test_id("stMain").inner_text()

    @property
    def lead(self):
        return self.page.locator(".lead").first.inner_text()

    @property
    def query(self):
        return query_of(self.page.evaluate("location.href"))

    @property
    def scenario(self):
        """The one in the address."""
        return from_link(self.page.evaluate("location.href"))

    def screenshot(self, path, whole=False):
        size = self.page.viewport_size
        if whole:  # the page scrolls inside a box of the window's height
            height = self.page.get_by_test_id("stMainBlockContainer").evaluate("box => box.scrollHeight")
            self.page.set_viewport_size(size | {"height": min(max(height, 500), 4000)})
        self.page.wait_for_timeout(700)
        self.page.screenshot(path=path)
        self.page.set_viewport_size(size)
