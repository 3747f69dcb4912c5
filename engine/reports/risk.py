"""A hero's risks and plans in words and tables."""

from collections.abc import Mapping, Sequence

from warcouncil.analysis.plans import Frontier, Plan
from warcouncil.analysis.risk import Risk, Stakes
from warcouncil.analysis.worth import FEWEST_OFFERS, Worth
from warcouncil.reports.cells import amount, chance, chart_credit, gain, sampled
from warcouncil.reports.document import Block, Bullets, Figure, Heading, Table, Text
from warcouncil.scenario.base import spoken
from warcouncil.scenario.chart import TIDES, Engagement
from warcouncil.scenario.heroes import Tactics
from warcouncil.text import listed, percent

ONE_TURN = Text("For one turn, “Army wins” is the whole battle, from a point ahead, level, or a point behind.", "note")
_WILLING = {
    "accept": "Accept every {}.",
    "when_healthy": "Accept a {} only on half hit points or more.",
    "refuse": "Refuse every {}.",
}


def levels_table(levels: Mapping[Engagement, Stakes]) -> Table:
    columns = levels.values()
    rows: list[list[str | Figure]] = [
        ["Goes down", *(chance(stakes.down) for stakes in columns)],
        ["Damage", *(amount(stakes.mean_damage) for stakes in columns)],
        ["Reputation", *(amount(stakes.mean_reputation) for stakes in columns)],
        ["XP", *(amount(stakes.mean_xp, 0) for stakes in columns)],
        ["FIGHTs", *(amount(stakes.mean_fights) for stakes in columns)],
        ["Gambits", *(amount(stakes.mean_gambits) for stakes in columns)],
        ["Army wins", *(chance(stakes.army_wins) for stakes in columns)],
    ]
    return Table(["", *map(spoken, levels)], rows)


def risk_headline(risk: Risk) -> Text:
    safest, boldest = risk.whole_battle["reserves"], risk.whole_battle["heavily_engaged"]
    return Text(
        f"In Reserves, {risk.name} goes down {percent(safest.down.value)} of the time and earns "
        f"{safest.mean_reputation.value:.1f} Reputation. Heavily Engaged, that is {percent(boldest.down.value)} "
        f"and {boldest.mean_reputation.value:.1f}.",
        "lead",
    )


def risk_blocks(risk: Risk) -> list[Block]:
    blocks: list[Block] = [risk_headline(risk), Heading("The whole battle"), levels_table(risk.whole_battle)]
    blocks.append(sampled(risk.battles, each=" at each level"))
    for tide in TIDES:
        blocks += [Heading(f"One turn while {tide}"), levels_table(risk.one_turn[tide])]
    return [*blocks, sampled(risk.turn_battles, each=" for each", unit="turn"), ONE_TURN, *chart_credit(risk.scenario)]


def plan_words(tactics: Tactics) -> list[str]:
    tides: dict[Engagement, list[str]] = {}
    for tide, choice in zip(TIDES, (tactics.when_winning, tactics.engagement, tactics.when_losing), strict=True):
        tides.setdefault(choice or tactics.engagement, []).append(tide)
    places = [
        f"{'in ' * (level == 'reserves')}{spoken(level)} "
        + ("throughout" if len(when) == len(TIDES) else f"while {listed(when, 'or')}")
        for level, when in tides.items()
    ]
    lines = [f"Be {listed(places)}."]
    if tactics.fall_back_below:
        lines.append(f"Fall back to Reserves below {tactics.fall_back_below}% of hit points.")
    if tactics.retire_below:
        lines.append(f"Retire below {tactics.retire_below}% of hit points.")
    return [*lines, _WILLING[tactics.fights].format("FIGHT"), _WILLING[tactics.gambits].format("gambit")]


def plan_blocks(frontier: Frontier, most_risk: float) -> list[Block]:
    name, best = frontier.scenario.heroes[frontier.hero].name, frontier.best(most_risk)
    plan, limit = best or frontier.plans[0], percent(most_risk, exact=True)
    result = f"earns {plan.mean_reputation.value:.1f} Reputation and goes down {percent(plan.down.value)} of the time"
    if best:
        opening = Text(f"Within a risk of {limit}, {name} {result} with this plan:", "lead")
    else:
        opening = Text(f"No plan is that safe. With the safest found, {name} {result}:", "warning")

    def row(label: str, plan: Plan) -> list[str | Figure]:
        return [label, chance(plan.down), amount(plan.mean_reputation), chance(plan.army_wins)]

    table = Table(
        ["", "Goes down", "Reputation", "Army wins"], [row("This plan", plan), row("Tactics now", frontier.current)]
    )
    narrowed = " This scenario is large, so only plans with one engagement were tried." * frontier.narrowed
    method = Text(
        f"The best of {frontier.searched:,} plans, run again on {frontier.battles:,} fresh battles. A plan is within "
        f"the risk only if its whole 95% interval is.{narrowed}",
        "note",
    )
    return [opening, Bullets(plan_words(plan.tactics)), table, method]


def company_table(company: Mapping[str | None, Stakes]) -> Table:
    return Table(
        ["", "Goes down", "Damage", "Reputation", "Army wins"],
        [
            [
                f"With {ally}" if ally else "Alone",
                chance(s.down),
                amount(s.mean_damage),
                amount(s.mean_reputation),
                chance(s.army_wins),
            ]
            for ally, s in company.items()
        ],
    )


def worth_blocks(worths: Sequence[Worth]) -> list[Block]:
    if not worths:
        return [Text("No gambit is offered to this hero often enough to judge.")]
    rows: list[list[str | Figure]] = [
        [w.name, chance(w.offered), gain(w.reputation), gain(w.down, points=True), gain(w.army_wins, points=True)]
        for w in worths
    ]
    note = (
        "The change from accepting it and not refusing, on the same dice, in the battles where it is offered; "
        f"pts are percentage points. Gambits offered fewer than {FEWEST_OFFERS} times are left out."
    )
    return [Table(["Gambit", "Offered", "Reputation", "Goes down", "Army wins"], rows), Text(note, "note")]
