"""The report on many battles."""

from warcouncil.analysis.summary import Summary
from warcouncil.reports import names, odds
from warcouncil.reports.cells import chart_credit, how_often, sampled
from warcouncil.reports.document import Block, Heading
from warcouncil.reports.homecoming import homecomings
from warcouncil.reports.pieces import Headline
from warcouncil.text import capitalised


def batch_heading(summary: Summary) -> Headline:
    """How often the likelier side wins, over how long it takes and how often the party loses someone."""
    scenario = summary.scenario
    allies, undecided, enemy = odds.outcomes(summary)
    side = 0 if allies.value >= enemy.value else 1
    army = capitalised(names.army(scenario, side))
    below = [f"Most are over within {names.duration(summary.usual_turns)}."]
    if 0.005 <= undecided.value < 1:
        below.append(f"It is left undecided {how_often(undecided, 'time')}.")
    party = [hero.name for hero in scenario.heroes if hero.side == "allies"]
    if party:
        someone = party[0] if len(party) == 1 else "Someone in the party"
        below.append(f"{someone} falls {how_often(summary.party_loses_someone, 'time')}.")
    if undecided.value == 1:
        return Headline("Neither side won any of these battles", " ".join(below))
    wins = how_often(allies if side == 0 else enemy, "battle")
    return Headline(f"{army} will win {wins}", " ".join(below), army, side)


def batch_blocks(summary: Summary) -> list[Block]:
    blocks: list[Block] = [batch_heading(summary), *odds.danger(summary), odds.outcomes_table(summary)]
    if summary.scenario.heroes:
        blocks += [Heading("How the heroes come home"), homecomings(summary), odds.heroes_table(summary)]
    return [*blocks, sampled(summary.battles), *chart_credit(summary.scenario)]
