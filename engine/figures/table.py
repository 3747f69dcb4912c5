"""How the odds of a battle at the table have swung."""

from collections.abc import Mapping
from statistics import fmean

from warcouncil.figures import theme
from warcouncil.figures.labels import named_lines
from warcouncil.figures.theme import Figure, figure, line, whole_numbers
from warcouncil.reports.words import names
from warcouncil.scenario.battle import BattleScenario
from warcouncil.table.forecast import Forecast

_MOST_HEROES_DRAWN = 5


def odds_by_turn(scenario: BattleScenario, forecasts: Mapping[float, Forecast]) -> Figure:
    """The allies' chance to win and each hero's to go down. `forecasts` are by the number of turns played, in order."""
    turns, wins = list(forecasts), (each.allies.value for each in forecasts.values())
    traces = [line(f"Won by {names.army(scenario, 0)}", turns, wins, theme.ALLIES)]
    traces[0]["line"]["width"] = 4
    at_risk = {at: _falls_by_turn(forecasts, at) for at, hero in enumerate(scenario.heroes) if hero.starting_hit_points}
    if len(at_risk) > _MOST_HEROES_DRAWN:
        average = (fmean([falls[turn] for falls in at_risk.values() if turn in falls] or [0]) for turn in turns)
        traces.append(line("The average hero falls", turns, average, theme.NEUTRAL, 1))
    else:
        for at, falls in at_risk.items():
            traces.append(
                line(f"{scenario.heroes[at].name} falls", falls, falls.values(), theme.hero_colour(at), at + 1)
            )
    return figure(
        "How the odds have swung",
        traces,
        ("Turns played", whole_numbers(int(max(turns))) | {"range": [-0.1, max(*turns, 1) + 0.1]}),
        ("Chance", theme.PERCENT | {"range": [-0.03, 1.03]}),
        height=380,
        **named_lines(traces),
    )


def _falls_by_turn(forecasts: Mapping[float, Forecast], hero: int) -> dict[float, float]:
    """The hero's chance to go down, by turn, from the turn when they arrived."""
    return {turn: each.down[hero].value for turn, each in forecasts.items() if hero < len(each.down)}
