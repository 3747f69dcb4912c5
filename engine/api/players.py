"""A player's questions: what each engagement risks, the best plan for their nerve, and their handout."""

from functools import partial
from pathlib import Path

from warcouncil.analysis import answers
from warcouncil.analysis.player import plans
from warcouncil.analysis.player.risk import HeroStakes
from warcouncil.analysis.stats import flat
from warcouncil.api.arguments import AnyPath, AnyScenario
from warcouncil.api.progress import showing_progress
from warcouncil.api.result import Result
from warcouncil.errors import a_chance
from warcouncil.figures import risk as figures
from warcouncil.figures.chart import landings_map
from warcouncil.files.writing import check_is_no_scenario, check_writable, write_whole
from warcouncil.reports.odds.cells import chart_credit
from warcouncil.reports.odds.risk import plan_blocks, risk_blocks
from warcouncil.reports.printed.chat_message import chat_message
from warcouncil.reports.printed.handout import Figures, handout_page, harvest_figures
from warcouncil.scenario.data import battle_only
from warcouncil.scenario.harvest import HarvestScenario


def _row(stakes: HeroStakes | plans.Plan) -> dict[str, object]:
    """The figures as plain data. Only a healer's have `friends_down`."""
    return {key: value for key, value in flat(stakes).items() if value is not None}


def risk(scenario: AnyScenario, hero: str, battles: int = answers.BATTLES, seed: int = 1) -> Result:
    """The hero's unit held at each engagement in turn, with its other tactics kept."""
    fought = battle_only(scenario, "Risk")
    place = fought.hero_index(hero)
    with showing_progress("Weighing the risks") as progress:
        found = answers.hero_risk(fought, place, seed, battles).work_out(progress)
    levels = [{"engagement": level} | _row(stakes) for level, stakes in found.whole_battle.items()]
    one_turn = [
        {"tide": tide, "engagement": level} | _row(stakes)
        for tide, row in found.one_turn.items()
        for level, stakes in row.items()
    ]

    def company() -> list[dict[str, object]]:
        with showing_progress("Trying each ally") as progress:
            pairs = answers.company(fought, place, seed, battles).work_out(progress)
        return [{"ally": ally} | _row(stakes) for ally, stakes in pairs.items()]

    def gambits() -> list[dict[str, object]]:
        with showing_progress("Trying each gambit") as progress:
            return list(map(flat, answers.gambit_worths(fought, place, seed, battles).work_out(progress)))

    values = {"hero": found.name, "battles": battles, "seed": seed, "engagements": levels, "one_turn": one_turn}
    frames = {"engagements": lambda: levels, "one_turn": lambda: one_turn, "company": company, "gambits": gambits}
    drawn = {"survival": partial(figures.survival, found)} | {
        f"chart: {level}": partial(landings_map, fought.chart_in_play, counts, found.name)
        for level, counts in found.landings.items()
    }
    return Result(risk_blocks(found), values, frames, drawn)


def best_plan(scenario: AnyScenario, hero: str, most_risk: float = 0.1, seed: int = 1) -> Result:
    """The tactics that earn the most Reputation while going down at most `most_risk` of the time.

    Where champions give XP, it is the tactics that earn the most XP.
    When none of the plans tried is surely that safe, `found` is False and the plan is the safest of them.
    The result's `scenario` has the plan adopted.
    """
    fought, most_risk = battle_only(scenario, "A plan"), a_chance("most_risk", most_risk)
    with showing_progress("Searching the plans") as progress:
        frontier = answers.best_plans(fought, fought.hero_index(hero), seed).work_out(progress)
    plan = frontier.best_or_safest(most_risk)

    def row(plan: plans.Plan) -> dict[str, object]:
        return _row(plan) | {"tactics": plan.tactics.model_dump()}

    return Result(
        [*plan_blocks(frontier, most_risk), *chart_credit(fought)],
        {"found": frontier.best(most_risk) is not None} | row(plan),
        {
            "frontier": lambda: [
                {k: v for k, v in _row(p).items() if k != "tactics"} | dict(p.tactics) for p in frontier.plans
            ]
        },
        {"frontier": partial(figures.frontier, frontier, most_risk)},
        scenario=plans.adopt(fought, frontier.hero, plan.tactics),
    )


def handout(scenario: AnyScenario, path: AnyPath | None = None, seed: int = 1) -> str:
    """Writes the players' handout to `path`, as one HTML file, and returns the same as a message for a chat.

    Neither holds the GM's notes or secrets. With no `path`, no file is written.
    """
    file = None if path is None else Path(path)
    if file:
        check_writable(file)
        check_is_no_scenario(file, "handout")
    found: Figures
    if isinstance(scenario, HarvestScenario):
        found = harvest_figures(scenario)
    else:
        with showing_progress("Weighing each hero's risks") as progress:
            found = answers.handout_figures(scenario, seed).work_out(progress)
    if file:
        write_whole(file, [handout_page(found).encode()])
    return chat_message(found)
