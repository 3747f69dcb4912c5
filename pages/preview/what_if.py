"""What if: what would balance the battle, which lever matters, and what a change has done."""

from functools import partial
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from warcouncil.analysis.alone import estimates, odds_of
from warcouncil.analysis.balance import DAMAGE_DICE, nearest_die, risk_by_damage_die
from warcouncil.analysis.budget import PAGE, affordable, is_slow_to_solve
from warcouncil.analysis.compare import compare
from warcouncil.analysis.levers import levers
from warcouncil.analysis.sensitivity import SAMPLED_MAP_SIDE, odds_map, sensitivity, steps
from warcouncil.analysis.stats import Estimate
from warcouncil.analysis.tuning import TUNING_RUNS, Suggestion, on_target, tune
from warcouncil.figures import what_if as figures
from warcouncil.pages.kit.controls import intervals_switch, row, set_value
from warcouncil.pages.kit.display import card, draw, link_to, note, show
from warcouncil.pages.kit.session import session
from warcouncil.pages.kit.widgets import ask, button, pick, tabs
from warcouncil.pages.kit.work import worked_out
from warcouncil.pages.odds.board import odds_board
from warcouncil.pages.odds.glance import glance
from warcouncil.reports.blocks.bars import AgainstTarget
from warcouncil.reports.blocks.document import Folded, Heading, Text
from warcouncil.reports.blocks.pieces import Label
from warcouncil.reports.odds import what_if as reports
from warcouncil.reports.odds.cells import chart_credit, method, sampled
from warcouncil.reports.words import names
from warcouncil.scenario.battle import BattleScenario

BATTLES = 20_000
_MOST_STEPS_UNASKED = 70  # each is a batch, which takes its time however few battles it has


def page(scenario: BattleScenario) -> None:
    with odds_board(scenario):
        pass  # the tabs can take seconds, so here the board is finished first
    parts = {"Balance it": _balance, "Levers": _levers, "Map": _map, "Danger": _danger, "Compare": _compare}
    label, tab = tabs("what-if tab", list(parts))
    with tab:
        parts[label](scenario)


def _question_and_answer() -> list[DeltaGenerator]:
    """Every tab has its question and controls on the left, and its picture on the right."""
    return list(st.columns([2, 3], gap="large"))


def _battles_with_heroes(scenario: BattleScenario, runs: int) -> int:
    """Offers to leave the heroes out. Gives the battles for each of `runs` batches, or 0 for the armies alone."""
    if not scenario.heroes:
        return 0
    hint = "On, the figures are sampled. Off, they are for the armies alone."
    counted = ask("count heroes", st.toggle, "Count the heroes", True, help=hint)
    return affordable(scenario, BATTLES, PAGE, runs) if counted else 0


def _balance(scenario: BattleScenario) -> None:
    question, answer = _question_and_answer()
    with question:
        show(Heading(f"How often should {names.army(scenario, 0)} win?"))
        settings = {"min_value": 1, "max_value": 99, "format": "%d%%", "help": "The allies' chance to aim for."}
        target = ask("target", st.slider, "Target", 50, **settings) / 100
        battles = _battles_with_heroes(scenario, TUNING_RUNS)
        now = _chance_now(scenario, battles)
        if now is None:
            return
        show(Label("As it stands"), AgainstTarget(now, target))
    with answer:
        if on_target(now.value, target):
            show(Heading("It is on target"), Text("No change is needed. Move the slider to aim for other odds."))
            return
        asking = "Find the changes" if is_slow_to_solve(scenario) else ""
        suggestions = worked_out(tune, scenario, target, battles, session().view.seed, ask=asking)
        if suggestions is None:
            return
        show(*reports.suggestions_heading(suggestions, target))
        for place, suggestion in enumerate(suggestions):
            _suggestion(place, suggestion, target)
        show(*reports.about_opening(suggestions), method(scenario, battles))


def _chance_now(scenario: BattleScenario, battles: int) -> Estimate | None:
    """The allies' chance as the board shows it, or None while a large scenario waits to be asked for."""
    if not battles:
        return estimates(odds_of(scenario)).allies
    summary = glance(scenario)
    return summary.allies if summary else None


def _suggestion(place: int, suggestion: Suggestion, target: float) -> None:
    def apply() -> None:
        session().update(scenario=suggestion.scenario)
        session().notices.append("Applied. Back undoes it.")

    with card(f"suggestion-{place}", horizontal=True, wrap=False, vertical_alignment="center"):
        show(*reports.suggestion_lines(suggestion), AgainstTarget(suggestion.allies, target))
        button("Apply", apply, f"apply {place} {session().generation}", type="secondary" if place else "primary")


def _levers(scenario: BattleScenario) -> None:
    question, answer = _question_and_answer()
    runs = len(list(steps(scenario)))
    with question:
        show(Heading("Which change matters most?"))
        battles = _battles_with_heroes(scenario, runs)
    with answer:
        asking = "Try every lever" if runs > _MOST_STEPS_UNASKED or is_slow_to_solve(scenario) else ""
        effects = worked_out(sensitivity, scenario, battles, session().view.seed, ask=asking)
        if not effects:
            return
        draw(figures.levers(scenario, effects))
        if plot := [each for each in effects if each.step.moves[0].lever.is_of_an_event]:
            draw(figures.levers(scenario, plot, "The changes to the plot that matter most"))
        show(Folded("Every lever", [reports.effects_table(scenario, effects)]))
    with question:
        show(reports.largest_step(scenario, effects[0]))
        note("A lever is any one input, moved one step. A flat bonus is a GM modifier that lasts the whole battle.")
        show(method(scenario, battles))
        if battles:
            intervals_switch()


def _map(scenario: BattleScenario) -> None:
    question, answer = _question_and_answer()
    titles = {key: lever.title for key, lever in levers(scenario).items()}
    settings: dict[str, Any] = {"help": "The lever along this side of the map."}
    with question:
        show(Heading("How do two changes add up?"))
        across = pick("across", "Across", list(titles), titles.__getitem__, "allies.leader", **settings)
        others = [key for key in titles if key != across]
        down = pick("down", "Up", others, titles.__getitem__, "enemy.break_point", **settings)
        battles = _battles_with_heroes(scenario, SAMPLED_MAP_SIDE**2)
    with answer:
        asking = "Draw the map" if is_slow_to_solve(scenario) else ""
        if found := worked_out(odds_map, scenario, across, down, battles, session().view.seed, ask=asking):
            draw(figures.odds_map(scenario, found))
            show(method(scenario, battles))


def _danger(scenario: BattleScenario) -> None:
    if not scenario.heroes:
        link_to("heroes", "This scenario has no heroes. Add some")
        return
    question, answer = _question_and_answer()
    with question:
        show(Heading("How deadly should it be?"))
        settings = {"max_value": 100, "format": "%d%%", "help": "On average over the party, in one battle."}
        target = ask("danger", st.slider, "A hero should go down", 20, **settings) / 100
    battles = affordable(scenario, BATTLES, PAGE, len(DAMAGE_DICE) + 1)
    with answer:
        if not (risks := worked_out(risk_by_damage_die, scenario, battles, session().view.seed)):
            return
        sides, now = nearest_die(risks, target), scenario.rules.damage_die
        draw(figures.damage_dice(risks, target, sides))
        show(sampled(battles, BATTLES, " with each die"), *chart_credit(scenario))
    with question:
        show(reports.die_advice(risks, sides, now))
        use = partial(set_value, ("rules", "damage_die"), sides)
        button(f"Use a d{sides}", use, "use die", type="primary", disabled=sides == now)


def _compare(scenario: BattleScenario) -> None:
    current = session()
    pinned = current.view.pinned
    question, answer = st.columns(2, gap="large")
    with question:
        show(Heading("What has a change done?"))
        with row():
            pin = partial(current.update, pinned=scenario)
            button("Pin this scenario", pin, type="secondary" if pinned else "primary", disabled=pinned == scenario)
            if pinned:
                button("Go back to the pinned one", partial(current.open, pinned), disabled=pinned == scenario)
                button("Unpin", partial(current.update, pinned=None))
        if not pinned or pinned == scenario:
            note("Pin it, change anything on any page, and come back here to see what the change has done.")
            link_to("armies", "Change the armies")
    if not pinned or pinned == scenario:
        return
    wanted = 5 * BATTLES
    battles = min(affordable(each, wanted, PAGE, 2) for each in (pinned, scenario))
    with question:
        if not (compared := worked_out(compare, pinned, scenario, battles, current.view.seed)):
            return
        show(reports.comparison_lead(compared), *reports.inputs_that_differ(compared, "Pinned", "Now"))
    with answer:
        draw(figures.comparison(compared))
        show(Folded("Every outcome", [reports.differences_table(compared, "Pinned", "Now")]))
        show(reports.paired(compared, wanted), *chart_credit(scenario))
        intervals_switch()
