"""What accepting each gambit is worth: the same battles, played once accepting it and once refusing."""

from typing import NamedTuple

import numpy as np

from warcouncil.analysis.batch.splitting import Progress, no_progress, spans, width
from warcouncil.analysis.player.risk import leader_of, own_sign
from warcouncil.analysis.stats import Estimate, mean_of, share
from warcouncil.rules.battle.deck import gambits_on_offer
from warcouncil.rules.battle.lanes import Ints, Lanes, where
from warcouncil.rules.battle.play import play, play_on, start
from warcouncil.rules.battle.setup import Unit
from warcouncil.rules.battle.state import Battle
from warcouncil.rules.battle.tactics import ByTactics
from warcouncil.scenario.battle import BattleScenario

FEWEST_OFFERS = 30


class GambitWorth(NamedTuple):
    """How each figure changes if the hero's unit accepts a gambit and does not refuse it, where it is offered."""

    id: str
    name: str
    offered: Estimate
    down: Estimate
    damage: Estimate
    reputation: Estimate
    army_wins: Estimate
    xp: Estimate


class _NotingOffers(ByTactics):
    """Plays by the tactics, and notes which gambits the leader's unit is offered in each battle."""

    def __init__(self, scenario: BattleScenario, leader: int, battles: int) -> None:
        super().__init__(scenario.heroes)
        self.leader, self.offered = leader, np.zeros((len(gambits_on_offer(scenario)), battles), bool)

    def gambit(self, battle: Battle, unit: Unit, lanes: Lanes, drawn: Ints, eligible: Ints) -> Ints:
        if unit.first == self.leader:
            self.offered[drawn, battle.lane[lanes]] = True
        return super().gambit(battle, unit, lanes, drawn, eligible)


class _Deciding(ByTactics):
    """Each lane has one gambit that the unit always accepts, or always refuses. Tactics judge the rest."""

    def __init__(self, scenario: BattleScenario, leader: int, tested: Ints, accepts: bool) -> None:
        super().__init__(scenario.heroes)
        self.leader, self.tested, self.accepts = leader, tested, accepts

    def gambit(self, battle: Battle, unit: Unit, lanes: Lanes, drawn: Ints, eligible: Ints) -> Ints:
        usual = super().gambit(battle, unit, lanes, drawn, eligible)
        if unit.first != self.leader:
            return usual
        return np.where(drawn == self.tested[battle.lane[lanes]], drawn if self.accepts else -1, usual)


def gambit_worth(
    scenario: BattleScenario, name: str, battles: int, seed: int, progress: Progress = no_progress
) -> list[GambitWorth]:
    """The gambits offered often enough to judge, the best for Reputation first."""
    hero, battles = scenario.hero_index(name), min(battles, width(scenario))
    leader, sign = leader_of(scenario, hero), own_sign(scenario, hero)
    noted = _NotingOffers(scenario, leader, battles)
    play_on(start(scenario, seed, np.arange(1, battles + 1), noted))
    tested, lane = noted.offered.nonzero()

    def figures(span: range, accepts: bool) -> Ints:
        """A row for each of `GambitWorth`'s changes, and a column for each offer in the span."""
        piece = slice(span.start, span.stop)
        ends = play(scenario, seed, lane[piece] + 1, _Deciding(scenario, leader, tested[piece], accepts))
        progress(span.stop / len(lane))
        won, xp = ends.winner == sign, ends.xp(scenario.rules)[hero]
        return np.array([ends.down[hero], ends.damage[hero], ends.reputation[hero], won, xp], np.int64)

    if not len(lane):
        return []
    gains = np.hstack([figures(span, True) - figures(span, False) for span in spans(scenario, len(lane))])
    worths = [
        GambitWorth(gambit.id, gambit.name, share(len(offers), battles), *map(mean_of, gains[:, offers]))
        for place, gambit in enumerate(gambits_on_offer(scenario))
        if len(offers := where(tested == place)) >= FEWEST_OFFERS
    ]
    return sorted(worths, key=lambda worth: -worth.reputation.value)
