"""Batch: many battles, summed up."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from warcouncil.analysis import find
from warcouncil.analysis.budget import BATCH, PAGE, Progress, affordable
from warcouncil.analysis.rows import Each, csv_pieces
from warcouncil.analysis.summary import Summary, summarise
from warcouncil.figures import batch as figures
from warcouncil.pages.kit.big_file import big_file
from warcouncil.pages.kit.controls import batch_size_control, row, seed_control
from warcouncil.pages.kit.display import download, draw, draw_pair, link_to, note, show
from warcouncil.pages.kit.session import session
from warcouncil.pages.kit.view import MOST_BATTLES
from warcouncil.pages.kit.widgets import ask, button, pick, tabs
from warcouncil.pages.kit.work import progress_bar, worked_out
from warcouncil.reports import odds
from warcouncil.reports.cells import chart_credit, sampled
from warcouncil.reports.document import Heading, Text
from warcouncil.scenario.battle import BattleScenario


def page(scenario: BattleScenario) -> None:
    with row():
        wanted = batch_size_control()
        seed_control()
    battles = affordable(scenario, wanted, BATCH)
    run = f"Run {battles:,} battles" if battles > affordable(scenario, wanted, PAGE) else ""
    if not (summary := worked_out(summarise, scenario, battles, session().view.seed, ask=run)):
        return
    show(odds.batch_headline(summary), *odds.danger(summary), sampled(battles, wanted), *chart_credit(scenario))
    parts = {"Outcome": _outcome, "Heroes": _heroes, "Gambits": _gambits, "Find a battle": _find, "CSV": _files}
    label, tab = tabs("batch tab", list(parts))
    with tab:
        if label in ("Heroes", "Gambits") and not scenario.heroes:
            link_to("heroes", "This scenario has no heroes. Add some")
        else:
            parts[label](summary)


def _outcome(summary: Summary) -> None:
    left, right = st.columns(2, gap="medium")
    with left:
        show(Heading("Who wins"), odds.outcomes_table(summary), odds.comebacks(summary))
    with right:
        draw(figures.swing(summary))
    draw_pair(figures.length(summary), figures.comebacks(summary))


def _heroes(summary: Summary) -> None:
    show(odds.heroes_table(summary))
    at_least = ask("at least", st.toggle, "At least", True, help="Show the chance of this much or more.")
    draw_pair(*(figures.spread(summary, measure, at_least=at_least) for measure in ("damage", "reputation")))


def _gambits(summary: Summary) -> None:
    left, right = st.columns(2, gap="medium")
    with left:
        show(Heading("FIGHTs and gambits met"), odds.encounters_table(summary))
    with right:
        if summary.deck:
            draw(figures.gambits(summary))


def _find(summary: Summary) -> None:
    scenario = summary.scenario
    note("Each opens on the Battle page, told in full.")
    search: Callable[[Progress], int | None] | None = None
    kinds = {
        "The typical one": find.typical,
        "The greatest comeback": find.greatest_comeback,
        "The longest": find.longest,
    }
    with row():
        for label, finder in kinds.items():
            if button(label):
                search = partial(finder, summary)
    if scenario.heroes:
        with row():
            hero = pick("fallen", "Hero", [hero.name for hero in scenario.heroes], width=260)
            if button("One where they go down"):
                search = partial(find.hero_down, summary, hero)
    if scenario.heroes and (deck := {gambit.id: gambit.name for gambit in scenario.gambits_in_play}):
        with row():
            gambit = pick("found gambit", "Gambit", list(deck), deck.__getitem__, width=260)
            if button("One with this gambit"):
                search = partial(find.with_gambit, summary, gambit)
    if search:
        with progress_bar(long=True) as progress:
            number = search(progress)
        if number is None:
            show(Text(f"That happens in none of these {summary.battles:,} battles.", "warning"))
        else:
            session().update(number=number)
            st.switch_page(session().pages["battle"], query_params=session().view.query)


def _files(summary: Summary) -> None:
    scenario = summary.scenario

    def csv(battles: int, each: Each) -> Callable[[], bytes]:
        return big_file(partial(csv_pieces, scenario, battles, summary.seed, each))

    download("A row for each battle", csv(summary.battles, "battle"), scenario.name, "-battles.csv")
    if scenario.heroes:
        battles = min(summary.battles, MOST_BATTLES // len(scenario.heroes))
        download("A row for each hero in each battle", csv(battles, "hero"), scenario.name, "-heroes.csv")
        if battles < summary.battles:
            note(f"So that a spreadsheet can open it, the heroes' file stops at battle {battles:,}.")
