"""What if: which lever matters, what would balance the battle, and what a change has done."""

from functools import partial
from typing import Any

import streamlit as st

from warcouncil.analysis.balance import DAMAGE_DICE, nearest_die, risk_by_damage_die
from warcouncil.analysis.budget import PAGE, affordable
from warcouncil.analysis.compare import compare
from warcouncil.analysis.levers import levers
from warcouncil.analysis.sensitivity import SAMPLED_MAP_SIDE, odds_map, sensitivity
from warcouncil.analysis.tuning import TUNING_RUNS, tune
from warcouncil.figures import what_if as figures
from warcouncil.pages.kit.controls import row, set_value
from warcouncil.pages.kit.display import draw, link_to, note, show
from warcouncil.pages.kit.session import session
from warcouncil.pages.kit.widgets import ask, button, pick, tabs
from warcouncil.pages.kit.work import worked_out
from warcouncil.pages.parts.odds import glance
from warcouncil.reports import names
from warcouncil.reports.cells import EXACT, chance, chart_credit, method, sampled
from warcouncil.reports.document import Folded, Text
from warcouncil.reports.odds import exact_headline
from warcouncil.reports.what_if import NO_NEARER, comparison_blocks, effects_table, suggested_changes
from warcouncil.scenario.battle import BattleScenario
from warcouncil.text import percent, signed

BATTLES = 20_000


def page(scenario: BattleScenario) -> None:
    show(exact_headline(scenario), EXACT)
    if scenario.heroes and (summary := glance(scenario)):
        show(Text(f"With the heroes counted, it is {chance(summary.allies)}."))
    parts = {"Levers": _levers, "Map": _map, "Balance it": _balance, "Danger": _danger, "Compare": _compare}
    label, tab = tabs("what-if tab", list(parts))
    with tab:
        parts[label](scenario)


def _battles_with_heroes(scenario: BattleScenario, runs: int) -> int:
    """0 if the heroes are not to be counted."""
    hint = "Off, the figures are exact but for the armies alone. On, they are sampled."
    counted = ask("count heroes", st.toggle, "Count the heroes", True, help=hint, disabled=not scenario.heroes)
    return affordable(scenario, BATTLES, PAGE, runs) if counted and scenario.heroes else 0


def _levers(scenario: BattleScenario) -> None:
    battles = _battles_with_heroes(scenario, 2 * len(levers(scenario)))
    effects = worked_out(sensitivity, scenario, battles, session().view.seed)
    if effects:
        top = effects[0]
        points = signed(100 * top.effect.value, 1)
        show(Text(f"The largest single step is “{top.step.title}, {top.step.change}”: {points} points."))
        note("Steps that do just the same share a bar. A flat bonus is a GM modifier that lasts the whole battle.")
        draw(figures.levers(scenario, effects))
        show(Folded("Every lever", [effects_table(scenario, effects)]), method(battles))


def _map(scenario: BattleScenario) -> None:
    labels = {key: lever.title for key, lever in levers(scenario).items()}
    settings: dict[str, Any] = {"width": 320, "help": "The lever along this side of the map."}
    with row():
        across = pick("across", "Across", list(labels), labels.__getitem__, "allies.leader", **settings)
        down = pick(
            "down", "Up", [key for key in labels if key != across], labels.__getitem__, "enemy.break_point", **settings
        )
    battles = _battles_with_heroes(scenario, SAMPLED_MAP_SIDE**2)
    if found := worked_out(odds_map, scenario, across, down, battles, session().view.seed):
        draw(figures.odds_map(scenario, found))
        show(method(battles))


def _apply(scenario: BattleScenario) -> None:
    session().update(scenario=scenario)
    session().notices.append("Applied. Back undoes it.")


def _balance(scenario: BattleScenario) -> None:
    hint = "The odds to aim for. The smallest changes that come nearest are listed below."
    with st.container(width=520):
        target = ask(
            "target", st.slider, "The allies should win", 50, min_value=1, max_value=99, format="%d%%", help=hint
        )
    battles = _battles_with_heroes(scenario, TUNING_RUNS)
    suggestions = worked_out(tune, scenario, target / 100, battles, session().view.seed)
    if suggestions is None:
        return
    if not suggestions:
        show(NO_NEARER)
    for place, suggestion in enumerate(suggestions):
        with st.container(border=True, horizontal=True, wrap=False, vertical_alignment="center", width=720):
            result = f"Won by {names.army(scenario, 0)}: {chance(suggestion.allies)}"
            show(Text("\n".join(suggested_changes(suggestion))), Text(result, "note"))
            button("Apply", partial(_apply, suggestion.scenario), f"apply {place} {session().generation}")
    show(method(battles))


def _danger(scenario: BattleScenario) -> None:
    if not scenario.heroes:
        link_to("heroes", "This scenario has no heroes. Add some")
        return
    settings = {"max_value": 100, "format": "%d%%", "width": 520, "help": "On average over the party, in one battle."}
    target = ask("danger", st.slider, "A hero should go down", 20, **settings) / 100
    battles = affordable(scenario, BATTLES, PAGE, len(DAMAGE_DICE) + 1)
    if not (risks := worked_out(risk_by_damage_die, scenario, battles, session().view.seed)):
        return
    sides, now = nearest_die(risks, target), scenario.rules.damage_die
    today = f" With today's d{now} it is {percent(risks[now].value)}." * (sides != now)
    show(Text(f"With a d{sides}, the average hero goes down {chance(risks[sides])} of the time.{today}"))
    button(f"Use a d{sides}", partial(set_value, ("rules", "damage_die"), sides), "use die", disabled=sides == now)
    draw(figures.damage_dice(risks, target, sides))
    show(sampled(battles, BATTLES, " with each die"), *chart_credit(scenario))


def _compare(scenario: BattleScenario) -> None:
    current = session()
    pinned = current.view.pinned
    with row():
        pin = partial(current.update, pinned=scenario)
        button("Pin this scenario", pin, type="secondary" if pinned else "primary", disabled=pinned == scenario)
        if pinned:
            button("Go back to the pinned one", partial(current.open, pinned), disabled=pinned == scenario)
            button("Unpin", partial(current.update, pinned=None))
    if not pinned or pinned == scenario:
        note("Pin it, change anything on any page, and come back here to see what the change has done.")
        link_to("armies", "Change the armies")
    if not pinned:
        return
    wanted = 5 * BATTLES
    battles = min(affordable(each, wanted, PAGE, 2) for each in (pinned, scenario))
    if compared := worked_out(compare, pinned, scenario, battles, current.view.seed):
        left, right = st.columns(2, gap="large")
        with left:
            show(*comparison_blocks(compared, "Pinned", "Now", wanted), *chart_credit(scenario))
        with right:
            draw(figures.comparison(compared))
