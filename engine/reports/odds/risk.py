"""A hero's risks and plans in words and tables."""

from collections.abc import Mapping, Sequence

from warcouncil.analysis.player.plan_space import FIRST_WOUND
from warcouncil.analysis.player.plans import Frontier, Plan, ranks_by_xp
from warcouncil.analysis.player.risk import HeroStakes, Risk
from warcouncil.analysis.player.worth import FEWEST_OFFERS, GambitWorth
from warcouncil.reports.blocks.document import Block, Bullets, DataCell, DataTable, Heading, Text
from warcouncil.reports.odds.cells import amount, chance, chart_credit, gain, sampled
from warcouncil.reports.words import names
from warcouncil.scenario.base import spoken
from warcouncil.scenario.chart import TIDES, Engagement, Tide
from warcouncil.scenario.heroes import Tactics
from warcouncil.text import listed, percent

ONE_TURN = Text(
    "The last row is the rest of the battle, with the hero back on their own tactics. It starts from that lead, and "
    "only one turn differs, so it is not the whole battle's figure.",
    "note",
)
_LEAD = {"winning": "a point ahead", "even": "a tie", "losing": "a point behind"}
_WILLING = {
    "accept": "Accept every {}.",
    "when_healthy": "Accept a {} only on half hit points or more.",
    "refuse": "Refuse every {}.",
}


def levels_table(levels: Mapping[Engagement, HeroStakes], wins: str | None = "Army wins") -> DataTable:
    """A column for each engagement. `wins` names the row of the army's chance, which None leaves out."""
    columns = levels.values()
    rows: list[list[str | DataCell]] = [
        ["Goes down", *(chance(stakes.down) for stakes in columns)],
        ["Damage", *(amount(stakes.mean_damage) for stakes in columns)],
        ["Reputation", *(amount(stakes.mean_reputation) for stakes in columns)],
        ["XP", *(amount(stakes.mean_xp, 0) for stakes in columns)],
        ["FIGHTs", *(amount(stakes.mean_fights) for stakes in columns)],
        ["Gambits", *(amount(stakes.mean_gambits) for stakes in columns)],
    ]
    if friends := [chance(stakes.friends_down) for stakes in columns if stakes.friends_down]:
        rows.insert(1, ["A friend goes down", *friends])
    if wins:
        rows.append([wins, *(chance(stakes.army_wins) for stakes in columns)])
    return DataTable(["", *map(spoken, levels)], rows)


def one_turn_table(risk: Risk, tide: Tide) -> DataTable:
    return levels_table(risk.one_turn[tide], f"Army goes on to win, from {_LEAD[tide]}")


def takes_no_part(name: str) -> Text:
    return Text(f"{name} starts the battle down, with no hit points, and so takes no part in it.", "lead")


def risk_headline(risk: Risk) -> Text:
    if not risk.scenario.heroes[risk.hero].starting_hit_points:
        return takes_no_part(risk.name)
    safest, boldest = risk.whole_battle["reserves"], risk.whole_battle["heavily_engaged"]
    tending = " From Reserves or Disengaged, a healer can tend any friend." if safest.friends_down else ""
    return Text(
        f"In Reserves, {risk.name} goes down {chance(safest.down).main} of the time and earns "
        f"{safest.mean_reputation.value:.1f} Reputation. Heavily Engaged, that is {chance(boldest.down).main} "
        f"and {boldest.mean_reputation.value:.1f}.{tending}",
        "lead",
    )


def risk_blocks(risk: Risk) -> list[Block]:
    blocks: list[Block] = [risk_headline(risk), Heading("The whole battle"), levels_table(risk.whole_battle)]
    blocks.append(sampled(risk.battles, each=" at each level"))
    for tide in TIDES:
        blocks += [Heading(f"One turn while {tide}"), one_turn_table(risk, tide)]
    return [*blocks, sampled(risk.turn_battles, each=" for each", unit="turn"), ONE_TURN, *chart_credit(risk.scenario)]


def plan_words(tactics: Tactics, fight: str = "FIGHT", gambit: str = "gambit") -> list[str]:
    """A plan as short orders, with these words for a FIGHT and a gambit."""
    lines = _where_to_be(tactics)
    if tactics.fall_back_below and set(tides_at_each_level(tactics)) != {"reserves"}:
        lines.append(f"Fall back to Reserves {once_hurt(tactics.fall_back_below)}.")
    if tactics.retire_below:
        lines.append(f"Retire from the battle {once_hurt(tactics.retire_below)}.")
    return [*lines, _WILLING[tactics.fights].format(fight), _WILLING[tactics.gambits].format(gambit)]


def answers_in_words(tactics: Tactics, fights: str, gambits: str) -> list[str]:
    """How a plan answers FIGHTs and gambits, which go by these words, in a phrase or two: "refuse duels"."""
    answers = {"accept": "accept all {}", "when_healthy": "accept {} while healthy", "refuse": "refuse {}"}
    if tactics.fights == tactics.gambits:
        return [answers[tactics.fights].format(f"{fights} and {gambits}")]
    return [answers[tactics.fights].format(fights), answers[tactics.gambits].format(gambits)]


def tides_at_each_level(tactics: Tactics) -> dict[Engagement, str]:
    """Each engagement that a plan uses, with when it does: "winning or even"."""
    tides_at: dict[Engagement, list[str]] = {}
    for tide, choice in zip(TIDES, (tactics.when_winning, tactics.engagement, tactics.when_losing), strict=True):
        tides_at.setdefault(choice or tactics.engagement, []).append(tide)
    return {level: listed(tides, "or") for level, tides in tides_at.items()}


def _where_to_be(tactics: Tactics) -> list[str]:
    """A sentence for each engagement that a plan uses."""

    tides_at = tides_at_each_level(tactics)
    if len(tides_at) == 1:
        return [f"Be {names.position(tactics.engagement)}, whether the army is winning or losing."]
    return [f"When the army is {tides}, be {names.position(level)}." for level, tides in tides_at.items()]


def once_hurt(below: int) -> str:
    """A threshold of hit points in words: "at the first wound" or "below 25% of hit points"."""
    return "at the first wound" if below == FIRST_WOUND else f"below {below}% of hit points"


def plan_blocks(frontier: Frontier, most_risk: float) -> list[Block]:
    """The best plan within the risk, or else the safest, beside the hero's tactics now."""
    name, plan = frontier.scenario.heroes[frontier.hero].name, frontier.best_or_safest(most_risk)
    limit = percent(most_risk, exact=True)
    earns = f"{plan.mean_reputation.value:.1f} Reputation"
    if ranks_by_xp(frontier.scenario):
        earns = f"{plan.mean_xp.value:,.0f} XP, with that for champions,"
    result = f"earns {earns} and goes down {chance(plan.down).main} of the time"
    if frontier.best(most_risk):
        opening = Text(f"Within a risk of {limit}, {name} {result} with this plan:", "lead")
    else:
        opening = Text(f"{none_so_safe(frontier)} With the safest of them, {name} {result}:", "warning")

    def row(label: str, plan: Plan) -> list[str | DataCell]:
        return [label, chance(plan.down), amount(plan.mean_reputation), amount(plan.mean_xp, 0), chance(plan.army_wins)]

    table = DataTable(
        ["", "Goes down", "Reputation", "XP", "Army wins"],
        [row("This plan", plan), row("Tactics now", frontier.current)],
    )
    blocks: list[Block] = [opening, Bullets(plan_words(plan.tactics)), table]
    if plan.friends_down and (now := frontier.current.friends_down):
        friends = f"{chance(plan.friends_down).main} of the time, against {chance(now).main} now"
        blocks.append(Text(f"With this plan, each of those whom {name} can tend goes down {friends}."))
    return [*blocks, search_note(frontier)]


def none_so_safe(frontier: Frontier) -> str:
    return f"None of the {frontier.searched:,} plans tried is surely that safe."


def search_note(frontier: Frontier) -> Text:
    """A note on how many plans were tried, and so on what the answer can claim."""
    words = (
        f"The best found among {frontier.searched:,} plans, measured again on fresh battles. Other tactics may do a "
        "little better. A plan is within the risk only if its whole 95% interval is."
    )
    if frontier.narrowed:
        words += " This scenario is large, so only plans with one engagement were tried."
    return Text(words, "note")


def company_table(company: Mapping[str | None, HeroStakes]) -> DataTable:
    return DataTable(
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


def worth_blocks(worths: Sequence[GambitWorth]) -> list[Block]:
    if not worths:
        return [Text("No gambit is offered to this hero often enough to judge.")]
    rows: list[list[str | DataCell]] = [
        [w.name, chance(w.offered), gain(w.reputation), gain(w.down, points=True), gain(w.army_wins, points=True)]
        for w in worths
    ]
    note = (
        "The change from accepting it and not refusing, on the same dice, in the battles where it is offered; "
        f"pts are percentage points. Gambits offered fewer than {FEWEST_OFFERS} times are left out."
    )
    return [DataTable(["Gambit", "Offered", "Reputation", "Goes down", "Army wins"], rows), Text(note, "note")]
