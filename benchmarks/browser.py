import sys
from pathlib import Path
from statistics import median
from tempfile import gettempdir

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


def _bare(folder):
    """Streamlit reads its settings from the folder that it is run in."""
    port, page = free_port(), Path(__file__).with_name("bare_page.py")
    flags = "--server.headless true --server.address 127.0.0.1 --browser.gatherUsageStats false --server.port"
    return running([sys.executable, "-m", "streamlit", "run", page, *flags.split(), port], port, cwd=folder)


def measure():
    with serving() as server, _bare(gettempdir()) as stock, _bare(ROOT) as tuned, chromium() as browser:
        apps = App(browser, server.url).open("armies"), App(browser, stock.url).open(), App(browser, tuned.url).open()
        times = [[_redraw(app, steps) for app in apps] for steps in (1, 1, 1, -1, -1, -1) * 4]
    ours, *bare = map(median, zip(*times, strict=True))
    for what, theirs, most in zip(("a bare page", "one with our settings"), bare, (3, None), strict=True):
        aside = f"{ours:.0f} ms against {theirs:.0f} ms"
        yield Row(f"A slider to redrawn odds, against {what}", ours / theirs, "×", most, aside)
