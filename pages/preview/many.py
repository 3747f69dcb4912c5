"""Many battles: how they go, how the heroes come home, and a way to any one of them."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from warcouncil.analysis import find
from warcouncil.analysis.batches import Progress
from warcouncil.analysis.budget import BATCH, GLANCE, PAGE, affordable
from warcouncil.analysis.losses import mean_losses
from warcouncil.analysis.rows import Each, csv_pieces
from warcouncil.analysis.summary import Summary, summarise
from warcouncil.figures import batch as figures
from warcouncil.pages.kit.big_file import big_file
from warcouncil.pages.kit.controls import batch_size_control, intervals_switch, row, seed_control
from warcouncil.pages.kit.display import download, draw, draw_pair, link_to, note, show
from warcouncil.pages.kit.session import session
from warcouncil.pages.kit.view import MOST_BATTLES
from warcouncil.pages.kit.widgets import ask, button, pick, tabs
from warcouncil.pages.kit.work import progress_bar, worked_out
from warcouncil.pages.odds.charted_heroes import charted_heroes
from warcouncil.reports.blocks.document import Heading, Text
from warcouncil.reports.blocks.pieces import Label
from warcouncil.reports.odds import battle as odds
from warcouncil.reports.odds.batch import event_blocks, homecomings, mean_losses_table
from warcouncil.reports.odds.cells import chart_credit, sampled
from warcouncil.scenario.battle import BattleScenario
from warcouncil.text import as_markdown

Search = Callable[[Progress], int | None]

_BATTLES_FOR_LOSSES = 10_000


def page(scenario: BattleScenario) -> None:
    # The controls stand under the answer, but are drawn first so that they are there while it is worked out.
    answer = st.container()
    with row():
        wanted = batch_size_control()
        seed_control()
    battles = affordable(scenario, wanted, BATCH)
    run = f"Run {battles:,} battles" if battles > affordable(scenario, wanted, PAGE) else ""
    with answer:
        if not (summary := worked_out(summarise, scenario, battles, session().view.seed, ask=run)):
            return
        _at_a_glance(summary)
        _details(summary)
    show(sampled(battles, wanted), *chart_credit(scenario))


def _at_a_glance(summary: Summary) -> None:
    show(odds.batch_headline(summary))
    left, right = st.columns([3, 2], gap="large")
    with left:
        draw(figures.swing(summary))
        _read_one(summary)
    with right:
        show(Heading("How the heroes come home"))
        if summary.scenario.heroes:
            show(homecomings(summary), *odds.danger(summary))
        else:
            link_to("heroes", "This battle has no heroes. Add some")
    show(*event_blocks(summary))


def _read_one(summary: Summary) -> None:
    searches: dict[str, Search] = {
        "A typical battle": partial(find.typical, summary),
        "The greatest comeback": partial(find.greatest_comeback, summary),
    }
    most_at_risk = max(summary.heroes, key=lambda hero: hero.down.value, default=None)
    if most_at_risk and most_at_risk.down.value > 0:
        searches[f"One where {as_markdown(most_at_risk.name)} falls"] = partial(
            find.hero_down, summary, most_at_risk.name
        )
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="read-one"):
        with st.container(width="content"):
            show(Label("Read one"))
        pressed = [
            search for place, (label, search) in enumerate(searches.items()) if button(label, name=f"read {place}")
        ]
    if pressed:
        _open(summary, pressed[0])


def _open(summary: Summary, search: Search) -> None:
    """Goes to the battle that the search finds, or says that there is none."""
    with progress_bar(long=True) as progress:
        number = search(progress)
    if number is None:
        show(Text(f"That happens in none of these {summary.battles:,} battles.", "warning"))
    else:
        session().update(number=number)
        st.switch_page(session().pages["battle"], query_params=session().view.query)


def _details(summary: Summary) -> None:
    parts = {"Length": _length, "Figures": _figures, "Find a battle": _find, "CSV": _files}
    if summary.scenario.heroes:
        parts = {"Heroes": _spreads, "Gambits": _gambits} | parts
    label, tab = tabs("batch tab", list(parts))
    with tab:
        parts[label](summary)


def _spreads(summary: Summary) -> None:
    heroes = charted_heroes([hero.name for hero in summary.scenario.heroes])
    charts = st.container()
    at_least = ask("at least", st.toggle, "At least", True, help="Show the chance of this much or more.")
    with charts:
        draw_pair(
            figures.spread(summary, "damage", at_least=at_least, heroes=heroes),
            figures.spread(summary, "reputation", at_least=at_least, heroes=heroes),
        )


def _length(summary: Summary) -> None:
    draw_pair(figures.length(summary), figures.comebacks(summary))
    show(odds.comebacks(summary))


def _figures(summary: Summary) -> None:
    intervals_switch()
    show(Heading("Who wins"), odds.outcomes_table(summary))
    if summary.scenario.heroes:
        show(Heading("The heroes, on average"), odds.heroes_table(summary))
    # Losses need the battles played again, so fewer are used.
    scenario = summary.scenario
    battles = min(summary.battles, affordable(scenario, _BATTLES_FOR_LOSSES, GLANCE))
    if losses := worked_out(mean_losses, scenario, battles, summary.seed):
        show(Heading("Losses, on average"), mean_losses_table(scenario, losses), sampled(battles))


def _gambits(summary: Summary) -> None:
    left, right = st.columns(2, gap="medium")
    with left:
        show(Heading("FIGHTs and gambits met"), odds.encounters_table(summary))
        intervals_switch()
    with right:
        if summary.deck:
            draw(figures.gambits(summary))


def _find(summary: Summary) -> None:
    scenario = summary.scenario
    note("Each opens on the One battle page, told in full.")
    search: Search | None = None
    if button("The longest"):
        search = partial(find.longest, summary)
    if scenario.heroes:
        with row():
            hero = pick("fallen", "Hero", [hero.name for hero in scenario.heroes], width=260)
            if button("One where they go down"):
                search = partial(find.hero_down, summary, hero)
    if deck := {gambit.id: gambit.name for gambit in summary.deck}:
        with row():
            gambit = pick("found gambit", "Gambit", list(deck), deck.__getitem__, width=260)
            if button("One with this gambit"):
                search = partial(find.with_gambit, summary, gambit)
    if search:
        _open(summary, search)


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
