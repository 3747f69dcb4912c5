"""How much a thing mattered: how far it moved the allies' chance as the armies then stood, or a hero's fate.

Only what had happened by then is used, so the weights of a finished turn never change.
"""

import numpy as np

from warcouncil.rules.battle import events as ev
from warcouncil.rules.battle.army import points
from warcouncil.rules.battle.bonuses import Source
from warcouncil.rules.battle.outlook import FAR_OFF, Outlook
from warcouncil.rules.battle.record import Record
from warcouncil.scenario.armies import DEAD_COMMANDER
from warcouncil.scenario.effects import Effect
from warcouncil.scenario.plot.milestones import milestone

A_FALL = 0.25  # a hero's going down counts as much as a swing of 25 points
_PASSING = (
    Source.LEADING, Source.WON_LAST_ROLL, Source.CHAMPION_DEFEATED, Source.FIGHT_REFUSED, Source.GAMBLE,
    Source.RETIREMENTS,
)  # fmt: skip


def fate(most: int, before: int, after: int) -> float:
    """How much a change of hit points mattered to a hero who has at `most` so many. The last ones matter most."""

    def peril(hit_points: int) -> float:
        return 0.5 * (1 - min(hit_points / most, 1)) ** 2 if hit_points > 0 else 1

    return A_FALL * (abs(peril(after) - peril(before)) if after > 0 else 1)


class Scales:
    """Follows the armies through a turn's events, and weighs what would change their odds. A swing is the allies'."""

    def __init__(self, record: Record, turn: int) -> None:
        self._scenario, self._turn = record.scenario, turn
        state = record.timeline[min(turn, len(record.timeline)) - 1]
        earlier = [event for events in record.events_by_turn[max(turn - 2, 0) : turn - 1] for event in events]
        track = next(
            (event.before for event in record.events_by_turn[turn - 1] if isinstance(event, ev.TrackMoved)), state.track
        )
        last_winner = {"allies": 1, "enemy": -1}.get(state.last_winner or "", 0)
        self.now = Outlook(
            track,
            last_winner,
            0,
            (state.break_points[0], state.break_points[1]),
            record.scenario.rules.curve,
            (False, False),
            *self._deadline(),
        )
        self._rolls: dict[int, ev.ArmyRolled] = {}
        for event in earlier:
            if isinstance(event, ev.ArmyRolled):
                self.follow(event)

    def _deadline(self) -> tuple[int, float]:
        """In how many turns the battle will end by the clock, and the allies' chance if it does."""
        ends = [(self._scenario.rules.turn_limit + 1, 0.5)]
        for event in self._scenario.events:
            if event.wins and not event.secret and event.waits_only_for_its_turn:
                ends.append((event.when.turn, float(event.wins == "allies")))
        turn, then = min(ends)
        return (turn - self._turn, then) if turn - self._turn < FAR_OFF else (FAR_OFF, 0.5)

    def follow(self, event: ev.Event) -> None:
        """Takes in an event, once it has been weighed."""
        match event:
            case ev.ArmyRolled(side):
                self._rolls[side] = event
                if side and 0 in self._rolls:
                    ours, theirs = (
                        sum(item.value for item in self._rolls[each].bonuses if item.source not in _PASSING)
                        for each in (0, 1)
                    )
                    self.now = self.now._replace(
                        edge=ours - theirs, overwhelms=(self._rolls[0].drops_lowest, event.drops_lowest)
                    )
            case ev.TrackMoved(_, after, won, "roll"):
                self.now = self._after_the_roll(won)._replace(track=after)
            case ev.TrackMoved(after=after):
                self.now = self.now._replace(track=after)
            case ev.EffectApplied(effect=effect):
                self.now = _with(self.now, effect)._replace(track=self.now.track)  # its move is the next event

    def _after_the_roll(self, won: int) -> Outlook:
        now = self.now
        return now._replace(track=now.track + won, last_winner=int(np.sign(won)), turns_left=now.turns_left - 1)

    def of_the_roll(self, moved: ev.TrackMoved) -> float:
        return self._after_the_roll(moved.points).chance() - self.now.chance()

    def of_deeds(self, side: int) -> float:
        """What this side's bonus for Deeds did in the roll just made: nothing, unless it changed the points."""
        deeds = sum(item.value for item in self._rolls[side].bonuses if item.source is Source.DEEDS)
        margin = self._rolls[0].total - self._rolls[1].total
        won, without = points(np.array([margin, margin + (deeds if side else -deeds)])).tolist()
        return self._after_the_roll(won).chance() - self._after_the_roll(without).chance()

    def of_the_next_roll(self, side: int, bonus: int) -> float:
        return self.now.chance(-bonus if side else bonus) - self.now.chance()

    def of_a_move(self, track: int) -> float:
        return self.now._replace(track=track).chance() - self.now.chance()

    def of_an_effect(self, effect: Effect) -> float:
        before = self.now.chance()
        if before in (0, 1):
            return 0
        return (float(effect.wins == "allies") if effect.wins else _with(self.now, effect).chance()) - before

    def of_a_milestone(self, name: str) -> float:
        """What the events that wait for this mission or champion will do, less what those that it prevents would."""

        def names_it(awaited: tuple[str, ...]) -> bool:
            return any(milestone(self._scenario, each).name == name for each in awaited)

        swing = 0.0
        for event in self._scenario.events:
            if not event.missing and (event.when.turn > self._turn or not event.when.unless):
                swing += (names_it(event.when.after) - names_it(event.when.unless)) * self.of_an_effect(event)
        return swing


def _with(outlook: Outlook, effect: Effect) -> Outlook:
    ours, theirs = (army.roll + army.fortifications + DEAD_COMMANDER * army.commander_killed for army in effect.armies)
    allies, enemy = (point + army.break_point for point, army in zip(outlook.break_points, effect.armies, strict=True))
    return outlook._replace(
        track=outlook.track + effect.track, edge=outlook.edge + ours - theirs, break_points=(allies, enemy)
    )
