"""Every question that can be asked of a scenario, with its one default size.

The pages send these to worker processes. The command and Python call `work_out` on the same ones, so all agree.
Where `battles` may be 0, that asks for the armies alone, as does a scenario with no heroes.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from warcouncil.analysis import harvest
from warcouncil.analysis.batch import find, losses
from warcouncil.analysis.batch.splitting import Progress
from warcouncil.analysis.batch.summary import Summary, summarise
from warcouncil.analysis.player import handout, plans, risk, worth
from warcouncil.analysis.question import Question, T
from warcouncil.analysis.stats import Estimate
from warcouncil.analysis.stripping import without_names, without_prose
from warcouncil.analysis.what_if import fit, house, length, plot_odds, sensitivity, tuning
from warcouncil.analysis.what_if.compare import Comparison, compare, with_later_names
from warcouncil.analysis.what_if.levers import pulled
from warcouncil.rules.battle.record import Record, tell
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.chart import Engagement
from warcouncil.scenario.edits.fitting import party_level, with_settings
from warcouncil.scenario.harvest import HarvestScenario
from warcouncil.scenario.plot.secrets import for_players

BATTLES = 20_000  # behind the headline on every page, and a hero's risk, so that the two agree
COMPARED_BATTLES = 100_000  # of each of two scenarios
VARIANT_BATTLES = 10_000  # of each of many variants: a lever's step, a map's cell, a switch, an event


def _restoring(scenario: BattleScenario) -> Callable[[Any], Any]:
    """A function that puts this scenario into an answer, in place of the copy without names that was asked about."""
    return lambda answer: replace(answer, scenario=scenario)


def _with_heroes(scenario: BattleScenario, battles: int) -> int:
    """How many battles to play: these, or 0 for the exact odds if there are no heroes."""
    return battles if scenario.heroes else 0


def batch(scenario: BattleScenario, seed: int, battles: int = BATTLES) -> Question[Summary]:
    """How the battle usually goes, with the heroes."""
    return Question(summarise, without_names(scenario), battles, seed, finish=_restoring(scenario))


def _tell(scenario: BattleScenario, seed: int, number: int, progress: Progress) -> Record:
    return tell(scenario, seed, number)


def told_battle(scenario: BattleScenario, seed: int, number: int) -> Question[Record]:
    """All that happens in one battle of the seed's batch."""
    return Question(_tell, scenario, seed, number)


def found_battle(summary: Summary, search: find.Search, *what: str) -> Question[int]:
    """The number of the battle that one of `find`'s searches picks from this batch, or 0 if there is none."""
    return Question(_search, summary, search, what)


def _search(summary: Summary, search: find.Search, what: tuple[str, ...], progress: Progress) -> int:
    return search(summary, *what, progress) or 0


def mean_losses(scenario: BattleScenario, seed: int) -> Question[tuple[Estimate, Estimate]]:
    """The share of each army that an average battle costs."""
    return Question(losses.mean_losses, without_names(scenario), BATTLES, seed)


# A player's questions. `hero` is a place in the scenario's list.


def _of_hero(
    work: Callable[..., Any], scenario: BattleScenario, hero: int, *more: Any, finish: Callable[[Any], T]
) -> Question[T]:
    """The question `work(scenario, hero's name, *more)`, asked of the scenario without its names."""
    stripped = without_names(scenario)
    return Question(work, stripped, stripped.heroes[hero].name, *more, finish=finish)


def four_levels(scenario: BattleScenario, hero: int, seed: int) -> Question[dict[Engagement, risk.HeroStakes]]:
    """What each engagement risks and earns over the whole battle."""
    # The figures are the same whichever level the hero has chosen, so this spares working them out at every choice.
    return _of_hero(risk.whole_battle, risk.holding(scenario, hero, "engaged"), hero, BATTLES, seed, finish=dict)


def handout_figures(scenario: BattleScenario, seed: int) -> Question[handout.HandoutFigures]:
    """The odds and every hero's four levels, as the players know the battle."""
    seen = for_players(scenario)
    return Question(handout.handout_figures, without_names(seen), BATTLES, seed, finish=_restoring(seen))


def hero_risk(scenario: BattleScenario, hero: int, seed: int, battles: int = BATTLES) -> Question[risk.Risk]:
    """The four levels, with single turns and where on the chart the rolls land."""
    return _of_hero(risk.risk, scenario, hero, battles, seed, finish=_restoring(scenario))


def company(
    scenario: BattleScenario, hero: int, seed: int, battles: int = BATTLES
) -> Question[dict[str | None, risk.HeroStakes]]:
    """The hero alone (None), and paired with the ally of each name."""
    names = {bare.name: own.name for bare, own in zip(without_names(scenario).heroes, scenario.heroes, strict=True)}

    def named(found: dict[str | None, risk.HeroStakes]) -> dict[str | None, risk.HeroStakes]:
        return {ally and names[ally]: stakes for ally, stakes in found.items()}

    return _of_hero(risk.company, scenario, hero, battles, seed, finish=named)


def gambit_worths(
    scenario: BattleScenario, hero: int, seed: int, battles: int = BATTLES
) -> Question[list[worth.GambitWorth]]:
    """What accepting each gambit is worth to the hero."""
    return _of_hero(worth.gambit_worth, scenario, hero, battles, seed, finish=list)


def best_plans(scenario: BattleScenario, hero: int, seed: int) -> Question[plans.Frontier]:
    """The most rewarding tactics at each level of risk."""
    return _of_hero(plans.search, scenario, hero, seed, finish=_restoring(scenario))


# A GM's questions. Where the answer quotes names, they stay in the question.


def comparison(
    before: BattleScenario, after: BattleScenario, seed: int, battles: int = COMPARED_BATTLES
) -> Question[Comparison]:
    """What changes from one scenario to the other."""

    def own(compared: Comparison) -> Comparison:
        return replace(compared, before=before, after=after)

    renamed = with_later_names(before, after)
    return Question(compare, without_prose(renamed), without_prose(after), battles, seed, finish=own)


def balancing(
    scenario: BattleScenario, target: float, seed: int, battles: int = BATTLES, turns: int | None = None
) -> Question[tuning.Balance]:
    """The changes that give the allies the `target` chance, in a battle of about so many `turns` if that is given."""

    def made(suggestion: tuning.Suggestion) -> tuning.Suggestion:
        changed = pulled(scenario, suggestion.pulls) or scenario
        if suggestion.settings:
            changed = with_settings(changed, suggestion.settings)
        return suggestion._replace(scenario=changed)

    def own(found: tuning.Balance) -> tuning.Balance:
        return found._replace(suggestions=list(map(made, found.suggestions)))

    bare, battles = without_prose(scenario), _with_heroes(scenario, battles)
    if turns is None:
        return Question(tuning.balance, bare, target, battles, seed, finish=own)
    return Question(length.balance_with_length, bare, target, turns, battles, seed, finish=own)


def fitting(scenario: BattleScenario, falls: float, seed: int) -> Question[fit.Fit]:
    """The settings at which an Engaged hero `falls` so often, and what each engagement then risks and earns."""
    scenario.need_heroes()

    def own(found: fit.Fit) -> fit.Fit:
        return replace(found, before=scenario)

    return Question(fit.fit, without_names(scenario), party_level(scenario), falls, seed, finish=own)


def lever_effects(
    scenario: BattleScenario, seed: int, battles: int = VARIANT_BATTLES
) -> Question[list[sensitivity.StepEffect]]:
    """What one step of each lever does."""
    return Question(sensitivity.sensitivity, without_prose(scenario), _with_heroes(scenario, battles), seed)


def odds_map(
    scenario: BattleScenario, across: str, down: str, seed: int, battles: int = VARIANT_BATTLES
) -> Question[sensitivity.OddsMap]:
    """The allies' chance over the two levers with these keys."""
    return Question(sensitivity.odds_map, without_prose(scenario), across, down, _with_heroes(scenario, battles), seed)


def risk_by_damage_die(scenario: BattleScenario, seed: int, battles: int = BATTLES) -> Question[dict[int, Estimate]]:
    """The party's average chance of going down, with each damage die."""
    scenario.need_heroes()
    return Question(house.risk_by_damage_die, without_names(scenario), battles, seed)


def event_worths(scenario: BattleScenario, seed: int) -> Question[list[Estimate]]:
    """How much each scripted event adds to the allies' chance."""
    return Question(plot_odds.event_worths, without_names(scenario), VARIANT_BATTLES, seed)


def mission_done(scenario: BattleScenario, mission: str, seed: int) -> Question[Estimate]:
    """How often the mission with this id is done."""
    return Question(plot_odds.mission_done, without_names(scenario), mission, VARIANT_BATTLES, seed)


def courage(scenario: BattleScenario, seed: int) -> Question[Comparison]:
    """The whole party in Reserves, against all of them Engaged."""
    return Question(house.courage, without_prose(scenario), VARIANT_BATTLES, seed)


def switch_effects(scenario: BattleScenario, seed: int) -> Question[list[house.SwitchEffect]]:
    """What each rule's other setting would do. The armies get their names back, but the heroes do not."""

    def named(effect: house.SwitchEffect) -> house.SwitchEffect:
        after = effect.comparison.after.model_copy(update={"allies": scenario.allies, "enemy": scenario.enemy})
        return effect._replace(comparison=replace(effect.comparison, after=after))

    bare = without_names(scenario)
    return Question(house.switch_effects, bare, VARIANT_BATTLES, seed, finish=lambda found: list(map(named, found)))


def harvest_batch(scenario: HarvestScenario, seed: int, series: int = BATTLES) -> Question[list[harvest.SampledClash]]:
    """The results of rolling so many Harvest series."""
    return Question(harvest.sample, scenario.model_copy(update={"notes": ""}), series, seed)
