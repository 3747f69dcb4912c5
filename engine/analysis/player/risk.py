"""What each engagement level risks and earns for one hero. Every variant meets the same luck."""

from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

import numpy as np

from warcouncil.analysis.batch.splitting import Progress, no_progress, part, width
from warcouncil.analysis.batch.summary import Summary, chance_down, summarise
from warcouncil.analysis.stats import Estimate, mean_of, share_of
from warcouncil.rules.battle.army import set_tide
from warcouncil.rules.battle.lanes import SIGN, Ints
from warcouncil.rules.battle.play import Outcomes, play_on, start
from warcouncil.rules.battle.scripted_events import check_events_once
from warcouncil.rules.battle.setup import setup_of, unit_of, units_of
from warcouncil.rules.battle.state import Battle
from warcouncil.rules.battle.tactics import Trials
from warcouncil.rules.battle.turn import play_turn
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.chart import ENGAGEMENTS, TIDES, Engagement, Tide
from warcouncil.scenario.edits.change import change
from warcouncil.scenario.heroes import SIDES, Tactics

_CASES = len(TIDES) * len(ENGAGEMENTS)  # of a single turn, which are played side by side


class HeroStakes(NamedTuple):
    """What one way of fighting comes to for a hero."""

    down: Estimate
    mean_damage: Estimate
    mean_reputation: Estimate
    mean_xp: Estimate
    mean_fights: Estimate
    mean_gambits: Estimate
    army_wins: Estimate
    friends_down: Estimate | None = None  # for a healer: the average chance among their `patients`

    @classmethod
    def of(cls, summary: Summary, hero: int) -> "HeroStakes":
        own = summary.hero(hero)
        wins = summary.allies if summary.scenario.heroes[hero].side == "allies" else summary.enemy
        means = own.mean_damage, own.mean_reputation, own.mean_xp, own.mean_fights, own.mean_gambits
        friends = patients(summary.scenario, hero)
        return cls(own.down, *means, wins, summary.mean_down(friends) if friends else None)


@dataclass(frozen=True, eq=False)
class Risk:
    """One hero at each engagement: over the whole battle, and for one turn at each tide."""

    scenario: BattleScenario
    hero: int
    batches: dict[Engagement, Summary]
    landings: dict[Engagement, Ints]  # how often the hero's chart rolls land on each cell
    one_turn: dict[Tide, dict[Engagement, HeroStakes]]
    turn_battles: int

    @property
    def name(self) -> str:
        return self.scenario.heroes[self.hero].name

    @property
    def battles(self) -> int:
        return self.batches["engaged"].battles

    @property
    def whole_battle(self) -> dict[Engagement, HeroStakes]:
        return {engagement: HeroStakes.of(batch, self.hero) for engagement, batch in self.batches.items()}


def leader_of(scenario: BattleScenario, hero: int) -> int:
    """The hero whose tactics this hero's unit follows."""
    return unit_of(units_of(scenario.heroes), hero).first


def patients(scenario: BattleScenario, hero: int) -> list[int]:
    """The places of the others whom this hero might tend. There are none unless the hero has healing."""
    healer = scenario.heroes[hero]
    if not (healer.unspent_healing and healer.starting_hit_points):
        return []
    heroes = enumerate(scenario.heroes)
    return [at for at, other in heroes if at != hero and other.side == healer.side and other.starting_hit_points]


def own_sign(scenario: BattleScenario, hero: int) -> int:
    """The way that the track moves when this hero's side gains: 1 or -1."""
    return SIGN[SIDES.index(scenario.heroes[hero].side)]


def held(tactics: Tactics, engagement: Engagement) -> Tactics:
    """The same tactics, but at this engagement whatever the tide."""
    return tactics.model_copy(update={"engagement": engagement, "when_winning": None, "when_losing": None})


def holding(scenario: BattleScenario, hero: int, engagement: Engagement) -> BattleScenario:
    """A copy of the scenario in which this hero's unit is held at this engagement."""
    leader = leader_of(scenario, hero)
    return change(scenario, heroes={leader: {"tactics": held(scenario.heroes[leader].tactics, engagement)}})


def whole_battle(
    scenario: BattleScenario, name: str, battles: int, seed: int, progress: Progress = no_progress
) -> dict[Engagement, HeroStakes]:
    """The stakes at each engagement, as in `risk`, without its other figures."""
    hero, found = scenario.hero_index(name), {}
    for step, engagement in enumerate(ENGAGEMENTS):
        summary = summarise(holding(scenario, hero, engagement), battles, seed, part(progress, step, len(ENGAGEMENTS)))
        found[engagement] = HeroStakes.of(summary, hero)
    return found


def risk(scenario: BattleScenario, name: str, battles: int, seed: int, progress: Progress = no_progress) -> Risk:
    """Plays `battles` battles with the hero's unit held at each engagement, and single turns at each tide."""
    hero, chart = scenario.hero_index(name), setup_of(scenario).chart
    batches, landings = {}, {}
    for step, engagement in enumerate(ENGAGEMENTS):
        counts = np.zeros(len(chart.cells), np.int64)
        variant = holding(scenario, hero, engagement)

        def count_landings(battle: Battle, counts: Ints = counts) -> None:
            if (rolled := battle.this_turn.rolled.get(hero)) is not None:
                cell = battle.this_turn.cell[unit_of(battle.units, hero)]
                counts += np.bincount(np.where(rolled, cell, 0), minlength=len(counts))  # cell 0 stands for no roll

        batches[engagement] = summarise(variant, battles, seed, part(progress, step, 5), watcher=count_landings)
        landings[engagement] = counts[1:].reshape(chart.height, chart.width)
    turn_battles = min(max(battles // 6, 1), width(scenario) // _CASES)
    one_turn = _one_turn(scenario, hero, turn_battles, seed)
    progress(1)
    return Risk(scenario, hero, batches, landings, one_turn, turn_battles)


def _one_turn(scenario: BattleScenario, hero: int, battles: int, seed: int) -> dict[Tide, dict[Engagement, HeroStakes]]:
    """A fresh hero's stakes in one turn, at each tide and engagement. Their usual tactics play the rest."""
    leader, sign = leader_of(scenario, hero), own_sign(scenario, hero)
    tide_of, engagement_of = np.divmod(np.arange(_CASES).repeat(battles), len(ENGAGEMENTS))
    variants = [{leader: held(scenario.heroes[leader].tactics, engagement)} for engagement in ENGAGEMENTS]
    battle = start(scenario, seed, np.tile(np.arange(1, battles + 1), _CASES))
    usual, battle.answers = battle.answers, Trials(scenario.heroes, variants, engagement_of)
    check_events_once(battle)

    # In place of the army roll, the hero's side is put one point ahead, level, or one behind.
    lead = (1 - tide_of) * sign
    battle.armies.track[:] = battle.armies.last_winner[:] = lead
    play_turn(battle, step_two=lambda battle: set_tide(battle, battle.armies.track))
    turn = Outcomes.of(battle, battle.lane)
    earned = turn.xp(scenario.rules)
    battle.answers = usual
    wins = play_on(battle).in_order().winner == sign

    def stakes(at: int) -> HeroStakes:
        lanes = slice(at * battles, (at + 1) * battles)
        damage, reputation, fights, gambits = (
            mean_of(rows[hero, lanes]) for rows in (turn.damage, turn.reputation, turn.fights, turn.gambits)
        )
        xp = mean_of(earned[hero, lanes])
        down = chance_down(scenario.heroes[hero], int(turn.down[hero, lanes].sum()), battles)
        return HeroStakes(down, damage, reputation, xp, fights, gambits, share_of(wins[lanes]))

    return {
        tide: {engagement: stakes(row * len(ENGAGEMENTS) + column) for column, engagement in enumerate(ENGAGEMENTS)}
        for row, tide in enumerate(TIDES)
    }


def company(
    scenario: BattleScenario, name: str, battles: int, seed: int, progress: Progress = no_progress
) -> dict[str | None, HeroStakes]:
    """The hero's stakes alone (under None) and paired with each ally, making the choices that their unit makes now."""
    hero = scenario.hero_index(name)
    own = scenario.heroes[hero]
    choices = scenario.heroes[leader_of(scenario, hero)].tactics.model_dump(exclude={"fall_back_below", "retire_below"})
    groups = {other.group for other in scenario.heroes}
    unused = next(f"Pair {number}" for number in count() if f"Pair {number}" not in groups)
    allies = [at for at, other in enumerate(scenario.heroes) if other.side == own.side and at != hero]
    found = {}
    for step, ally in enumerate([hero, *allies]):
        paired = change(scenario, heroes={at: {"group": unused, "tactics": choices} for at in (hero, ally)})
        summary = summarise(paired, battles, seed, part(progress, step, len(allies) + 1))
        found[None if ally == hero else scenario.heroes[ally].name] = HeroStakes.of(summary, hero)
    return found
