"""The armies' odds written a second time, in icepool's exact arithmetic, as an outside check."""

import icepool


def _dice(scenario, own, other):
    overwhelms = scenario.rules.overwhelming_forces and own.size > 2 * other.size
    if scenario.rules.curve:
        return icepool.d6.highest(4, 3) if overwhelms else 3 @ icepool.d6
    return icepool.d20.highest(2) if overwhelms else icepool.d20


def _bonus(own, other, turn):
    given = sum(m.value for m in own.modifiers if m.from_turn <= turn <= (m.to_turn or 100))
    ratings = own.leader + own.magic + own.troops + own.equipment + own.fortifications + own.terrain
    return given + ratings + (own.size > other.size) - 5 * own.commander_killed


def icepool_odds(scenario):
    """The allies' chance, the enemy's, the undecided, and the mean turns."""
    allies, enemy = scenario.armies
    margin, swings = _dice(scenario, allies, enemy) - _dice(scenario, enemy, allies), {}

    def is_open(track):
        return -allies.break_point < track < enemy.break_point

    def swing(edge):
        if edge not in swings:
            swings[edge] = (margin + edge).map(lambda by: (by > 0) + (by >= 10) - (by < 0) - (by <= -10))
        return swings[edge]

    def sign(value):
        return (value > 0) - (value < 0)

    start = scenario.start
    state, turns = icepool.Die([(start.track, {"allies": 1, "none": 0, "enemy": -1}[start.last_winner])]), 0
    for turn in range(1, scenario.rules.turn_limit + 1):
        edge = _bonus(allies, enemy, turn) - _bonus(enemy, allies, turn)

        def step(track, last, edge=edge):
            if not is_open(track):
                return track, 0
            return swing(edge + 2 * sign(track) + last).map(lambda by: (track + by, sign(by)))

        turns += sum(ways for (track, _), ways in state.items() if is_open(track)) / state.denominator()
        state = state.map(step, star=True)
    tracks = state.marginals[0]
    won, lost = tracks.probability(">=", enemy.break_point), tracks.probability("<=", -allies.break_point)
    return float(won), float(lost), float(1 - won - lost), turns
