import sys
from pathlib import Path
from statistics import median

from benchmarks.measuring import Row
from tests.browser.harness import ROOT, App, chromium, free_port, running, serving

# From the key going down to the frame that shows the new odds.
_STOPWATCH = """() => {
  const shown = () => document.querySelector(".odds")?.textContent, before = shown();
  let began;
  addEventListener("keydown", () => began = performance.now(), {once: true, capture: true});
  window.redrawn = new Promise(done => new MutationObserver((_, observer) => {
    if (shown() === before) return;
    observer.disconnect();
    requestAnimationFrame(() => done(performance.now() - began));
  }).observe(document.body, {subtree: true, childList: true, characterData: true}));
}"""


def _redraw(app, steps):
    app.page.evaluate(_STOPWATCH)
    app.slide("Terrain", steps)
    app.page.wait_for_timeout(300)
    return app.page.evaluate("window.redrawn")


def measure():
    port, page = free_port(), Path(__file__).with_name("bare_page.py")
    command = [sys.executable, "-m", "streamlit", "run", page, "--server.headless", "true", "--server.port", port]
    with serving() as server, running(command, port, cwd=ROOT) as bare, chromium() as browser:
        apps = App(browser, server.url).open("armies"), App(browser, bare.url).open()
        times = [[_redraw(app, steps) for app in apps] for steps in (1, 1, 1, -1, -1, -1) * 5]
    ours, theirs = map(median, zip(*times, strict=True))
    yield Row(
        "A slider on Armies to redrawn odds, against a bare page",
        ours / theirs,
        "×",
        3,
        f"{ours:.0f} ms against {theirs:.0f} ms",
    )
