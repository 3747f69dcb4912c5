"""What battles cost each army, on average."""

import numpy as np

from warcouncil.analysis.batch.splitting import Progress, in_chunks, no_progress
from warcouncil.analysis.stats import Estimate, from_sums, sums
from warcouncil.rules.battle.conditions import happened
from warcouncil.rules.battle.lanes import ALLIES, ENEMY, SIGN
from warcouncil.rules.battle.losses import per_cent_lost
from warcouncil.rules.battle.play import play_on, start
from warcouncil.rules.battle.scripted_events import check_events_once
from warcouncil.rules.battle.state import Battle
from warcouncil.rules.battle.turn import is_over
from warcouncil.scenario.battle import BattleScenario


def mean_losses(
    scenario: BattleScenario, battles: int, seed: int, progress: Progress = no_progress
) -> tuple[Estimate, Estimate]:
    """The share of its size, from 0 to 1, that each army loses in an average battle. The allies' is first."""
    totals = np.zeros((2, 2))

    def count_finished(battle: Battle) -> None:
        over, by_an_event = is_over(battle), np.zeros(battle.width, bool)
        for cue in battle.setup.cues:
            if cue.event.wins:
                by_an_event |= happened(battle, cue.place)
        for side, points_lost in battle.armies.points_lost.items():
            routed = (battle.armies.winner == -SIGN[side]) & ~by_an_event
            totals[side] += sums(per_cent_lost(scenario.losses, battle.turn, points_lost, routed)[over])

    for numbers in in_chunks(scenario, battles, progress):
        battle = start(scenario, seed, numbers)
        battle.armies.points_lost = {side: np.zeros(battle.width, np.int32) for side in (ALLIES, ENEMY)}
        check_events_once(battle)
        count_finished(battle)
        play_on(battle, after_turn=count_finished)
    allies, enemy = (from_sums(total, squares, battles).times(0.01) for total, squares in totals.tolist())
    return allies, enemy
