import sys
from pathlib import Path
from statistics import median
from tempfile import gettempdir

from benchmarks.engine import one_batch
from benchmarks.measuring import Row, in_batches, seconds
from tests.browser.harness import ROOT, App, chromium, free_port, running, serving

# From the key going down to the frame that shows the new exact odds, and to the one with the heroes' sampled figure.
_STOPWATCH = """() => {
  const rows = () => document.querySelectorAll(".odds"), before = rows()[0].textContent;
  const isRedrawn = () => rows()[0]?.textContent !== before;
  let began;
  addEventListener("keydown", () => began = performance.now(), {once: true, capture: true});
  const time = holds => new Promise(done => new MutationObserver((_, observer) => {
    if (!holds()) return;
    observer.disconnect();
    requestAnimationFrame(() => done((performance.now() - began) / 1000));
  }).observe(document.body, {subtree: true, childList: true, characterData: true}));
  window.timed = Promise.all([time(isRedrawn), time(() => isRedrawn() && !rows()[1]?.matches(".estimate"))]);
}"""
ROUNDS = 24


def _slide(app, place=0):
    """Moves a Terrain slider up a step. Gives the seconds to the exact odds, and to the sampled ones."""
    slider = app.page.locator('input[type=range][aria-label="Terrain"]').nth(place)
    slider.focus()
    app.page.wait_for_timeout(200)
    app.page.evaluate(_STOPWATCH)
    with app.rerun():
        app.page.keyboard.press("ArrowRight")
        return app.page.evaluate("window.timed")


def _bare(folder):
    """Streamlit reads its settings from the folder that it is run in."""
    port, page = free_port(), Path(__file__).with_name("bare_page.py")
    flags = "--server.headless true --server.address 127.0.0.1 --browser.gatherUsageStats false --server.port"
    return running([sys.executable, "-m", "streamlit", "run", page, *flags.split(), port], port, cwd=folder)


def measure():
    with serving() as server, _bare(gettempdir()) as stock, _bare(ROOT) as tuned, chromium() as browser:
        apps = App(browser, server.url).open("armies"), App(browser, stock.url).open(), App(browser, tuned.url).open()
        # The two armies' sliders take turns, so the battle stays a close one and no answer is ever known already.
        rounds = [(_slide(apps[0], n % 2), _slide(apps[1]), _slide(apps[2]), seconds(one_batch)) for n in range(ROUNDS)]
    ours, *bare = (median(each[place][0] for each in rounds) for place in range(3))
    for what, theirs, most in zip(("a bare page", "one with our settings"), bare, (1.5, None), strict=True):
        aside = f"{ours * 1e3:.0f} ms against {theirs * 1e3:.0f} ms"
        yield Row(f"A slider to redrawn odds, against {what}", ours / theirs, "×", most, aside)
    more, batch = median(sampled - exact for (exact, sampled), *_ in rounds), median(each[-1] for each in rounds)
    yield in_batches("From there to the sampled figure, in batches", more, batch, 0.6)
