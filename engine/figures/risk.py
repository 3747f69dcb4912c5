"""A hero's risks and plans."""

from warcouncil.analysis.batch.standing import last_turn_shown
from warcouncil.analysis.player.plans import Frontier, Plan, ranks_by_xp
from warcouncil.analysis.player.risk import Risk
from warcouncil.figures import theme
from warcouncil.figures.theme import PERCENT, Figure, Trace, figure, label, line, whole_numbers
from warcouncil.reports.odds.risk import plan_words
from warcouncil.scenario.base import spoken


def survival(risk: Risk) -> Figure:
    """The hero's chance of not being down yet, by turn, with a line for each engagement."""
    last = last_turn_shown(risk.batches["engaged"].lengths.sum(axis=0))
    traces = [
        line(spoken(engagement), range(last + 1), batch.survival(risk.hero)[: last + 1], theme.LEVELS[level], level)
        for level, (engagement, batch) in enumerate(risk.batches.items())
    ]
    lowest = min(0.9, *(trace["y"][-1] for trace in traces))
    shown = max(lowest - 0.05, 0), 1.01
    axes = ("Turn", whole_numbers(last)), ("Not yet down", PERCENT | {"range": shown})
    title = f"{risk.name}'s survival, turn by turn"
    # The safer levels run too close together for their names to be written beside them.
    return figure(title, traces, *axes, showlegend=True)


def frontier(found: Frontier, most_risk: float) -> Figure:
    """The best plan found at each risk, with the one for `most_risk` and the hero's present tactics marked."""

    by_xp = ranks_by_xp(found.scenario)
    reward = "XP" if by_xp else "Reputation"

    def marks(name: str, plans: list[Plan], colour: str, symbol: str, size: int) -> Trace:
        rewards = [plan.mean_xp.value if by_xp else plan.mean_reputation.value for plan in plans]
        return line(name, (plan.down.value for plan in plans), rewards, colour) | {
            "mode": "markers",
            "marker": {"symbol": symbol, "size": size, "color": colour},
            "hovertext": ["<br>".join(label(words, 44) for words in plan_words(p.tactics)) for p in plans],
        }

    traces = [
        marks("Best at each risk", list(found.plans), theme.hero_colour(found.hero), "circle", 7),
        marks("This plan", [found.best_or_safest(most_risk)], theme.GOLD, "star", 18),
        marks("Tactics now", [found.current], theme.NEUTRAL, "x", 12),
    ]
    within = {"type": "rect", "yref": "paper", "x0": 0, "x1": most_risk, "y0": 0, "y1": 1, "layer": "below"}
    within |= {"fillcolor": theme.faded(theme.NEUTRAL, 0.15), "line": {"width": 0}}
    axes = ("Chance to go down (shaded: your limit)", PERCENT), (f"Mean {reward}", {"zeroline": False})
    return figure(f"Risk against {reward}", traces, *axes, shapes=[within])
