"""The GM's notebook, in a real JupyterLab."""

import shutil
from pathlib import Path

from playwright.sync_api import expect

import warcouncil as wc
from tests.browser.harness import DESKTOP, ROOT
from tests.browser.jupyter import notebook_in_jupyterlab, run_cell
from tests.skipping import only_in_ci


@only_in_ci
def test_a_slider_changes_the_odds_and_the_chart_and_the_next_cell_sees_it(browser, tmp_path):
    notebook = Path(shutil.copy(ROOT / "notebooks" / "gm-prepares-a-battle.ipynb", tmp_path))
    before = wc.load("last-stand")
    after = wc.change(before, allies={"leader": 2})
    with notebook_in_jupyterlab(browser, notebook, DESKTOP) as page:
        explorer = run_cell(page, 0)
        chart = explorer.locator(".js-plotly-plot")
        expect(chart).to_contain_text(f"{wc.simulate(before).allies:.0%}")
        chart.evaluate("chart => chart.dataset.first = 'yes'")
        explorer.locator(".widget-slider").filter(has_text="Leader").get_by_role("slider").first.press("ArrowRight")
        expect(explorer).to_contain_text(f"{wc.odds(after).allies:.1%}")
        expect(chart).to_contain_text(f"{wc.simulate(after).allies:.0%}")
        expect(chart).to_have_attribute("data-first", "yes")
        page.set_viewport_size({"width": 1100, "height": 850})  # too narrow for the controls to have two columns
        explorer.locator(".wc-controls select").locator("visible=true").last.focus()
        expect(explorer.get_by_text("Armies alone")).to_be_in_viewport()
        page.wait_for_function(
            "plot => plot.querySelector('svg').clientWidth <= plot.clientWidth", arg=chart.element_handle()
        )
        expect(run_cell(page, 1)).to_contain_text(repr(after))
