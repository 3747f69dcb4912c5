"""The sums behind each event of a battle.

Every change to the track, hit points or Reputation has a line, so the lines add up to how the battle stands.
"""

from warcouncil.reports.words import names
from warcouncil.reports.words.bonuses import bonus_words, dice_words
from warcouncil.rules.battle import events as ev
from warcouncil.rules.battle.action import MOST_DEEDS
from warcouncil.rules.battle.bonuses import Items
from warcouncil.scenario.base import spoken
from warcouncil.scenario.battle import BattleScenario
from warcouncil.text import counted, listed, signed

_ROUNDS_TO_ONE = 50  # per cent of a hit point
_TRACK_CAUSES = {
    "roll": "by the army roll",
    "effect": "at once",
    "break_point": "as it stops at the break point",
    "ruling": "by the GM",
}


def arithmetic(scenario: BattleScenario, event: ev.Event) -> list[str]:
    """The lines of sums for one event. An event with no dice or figures to add has none."""
    who = names.subject(scenario, event)
    match event:
        case ev.ArmyRolled(side, dice, sides, drops_lowest, rolled, bonuses, total):
            roll = f"{rolled} on {dice_words(dice, sides, drops_lowest)}"
            return [f"{scenario.armies[side].name}: {_with(roll, bonuses)} = {total}"]
        case ev.TrackMoved():
            return [_track(event)]
        case ev.ChanceRolled(name, rolled, chance):
            return [f"“{name}”, chance: {rolled} on d100, needing {chance} or less"]
        case ev.Retired(_, lost):
            return [f"{who}, retiring: half is lost: {_reputation(-lost)}"]
        case ev.ChartRolled():
            return [f"{who}, chart: {_chart_roll(event)}"]
        case ev.SaveRolled(_, rolled, chance):
            return [f"{who}, save: {rolled} on d100, needing {chance} or less"]
        case ev.ShotTaken(_, rolled, chance):
            return [f"{who}, shot: {rolled} on d100, needing {chance} or less"]
        case ev.FeatTried(_, total, needed, reputation):
            return [f"{who}, feat: {total} on d20 + attack, needing {needed}, adds {reputation} to this turn's pot"]
        case ev.GambleRolled(_, plan, setback):
            return [f"{who}, gamble: {plan} on d8 − {setback} on d3 = {signed(plan - setback)}"]
        case ev.WarriorsJoined(_, rolled, warriors):
            return [f"{who}, warriors: {rolled} on d3 + {warriors - rolled} = {warriors}"]
        case ev.Healed(_, rolled, gained, scale):
            return [f"{who}, healing of {rolled}{_at(scale)}: {_hit_points(gained)}"]
        case ev.Tended(_, patient, gained, hit_points, left):
            change = f"{_hit_points(gained)}, making {hit_points}"
            return [f"{names.heroes(scenario, [patient])}, tended by {who}, who has {left} healing left: {change}"]
        case ev.Hurt(_, dice, sides, rolled, armour, lost, left, scale):
            roll = f"{rolled} on {dice}d{sides}" if dice else f"{rolled} with no dice"
            is_stopped = dice and (rolled + sum(item.value for item in armour)) * scale < _ROUNDS_TO_ONE
            sums = f"{_with(roll, armour)}{_at(scale)}{', but a hit deals at least 1' if is_stopped else ''}"
            return [f"{who}, damage: {sums}: {_hit_points(-lost)}, leaving {left}"]
        case ev.Fought(_, _, foe, kind, _, (ours, theirs), rolls):
            return [f"{who}, FIGHT: {ours} against {theirs} for {names.foe(foe, kind)}{_fight_rolls(rolls)}"]
        case ev.FightRefused(members, reputation_lost=losses):
            return [
                f"{names.heroes(scenario, [hero])}, refusing a FIGHT: all is lost: {_reputation(-lost)}"
                for hero, lost in zip(members, losses, strict=False)
            ]
        case ev.ReputationEarned():
            return [f"{who}, Reputation: {_pot(event)}"]
        case ev.RewardShared(members, reputation, shares, each):
            return [f"{who}, reward: {_shared(f'{reputation} for the mission', shares, each, len(members))}"]
        case ev.PrizeWon(members, xp_each=xp) if xp:
            return [f"{who}, defeating a champion: {xp:,} XP{_each(len(members))}"]
        case ev.DeedsDone(side, reputation, for_each, bonus):
            rate = f"+1 for each full {for_each}, up to {signed(MOST_DEEDS)}"
            return [
                f"{scenario.armies[side].name}, Deeds: {reputation} earned, {rate}: {signed(bonus)} on the next roll"
            ]
        case ev.RelicLost(_, lost):
            return [f"{who}, losing the relic: all is lost: {_reputation(-lost)}"]
        case ev.HitPointsSet(_, before, after):
            return [f"{who}, by the GM: {_hit_points(after - before)}, leaving {after}"]
        case ev.ReputationSet(_, before, after):
            return [f"{who}, by the GM: {_reputation(after - before)}"]
    return []


def _with(roll: str, bonuses: Items) -> str:
    return ", ".join([roll, *bonus_words(bonuses)])


def _at(scale: int) -> str:
    return "" if scale == 100 else f", × {scale:,}%"


def _hit_points(change: int) -> str:
    return f"{signed(change)} {'hit point' if abs(change) == 1 else 'hit points'}"


def _reputation(change: int) -> str:
    return f"{signed(change)} Reputation"


def _track(moved: ev.TrackMoved) -> str:
    line = f"Victory Points: {signed(moved.before)} to {signed(moved.after)}, {_TRACK_CAUSES[moved.cause]}"
    if moved.before + moved.points != moved.after:
        return f"{line}, which won {counted(abs(moved.points), 'point')} but stops at the break point"
    return line


def _chart_roll(event: ev.ChartRolled) -> str:
    rolls = []
    for face, attack, slot in event.rolls:
        roll = f"{face} on d20, {signed(attack)} attack"
        rolls.append(f"{roll}, {signed(slot)} spell slot" if slot else roll)
    if len(rolls) > 1:
        roll, row = f"the best of ({') and ('.join(rolls)})", f"Row {event.row} after the group shift"
    else:
        roll, row = "".join(rolls), f"Row {event.row}"
    place = f"{row}, {spoken(event.engagement)}, {event.tide}"
    return f"{_with(roll, event.bonuses)} = {event.total}. {place}: {event.cell.in_words}"


def _fight_rolls(rolls: tuple[tuple[int, int], ...]) -> str:
    if len(rolls) < 2:
        return ""
    *ours, theirs = (f"{face} on d20 {signed(added)}" for face, added in rolls)
    return f" ({'the best of ' if len(ours) > 1 else ''}{listed(ours)}, against {theirs})"


def _pot(event: ev.ReputationEarned) -> str:
    pot = f"{event.cell} from the chart"
    if event.multiplied != event.cell:
        pot += f", multiplied to {event.multiplied}"
    return _shared(_with(pot, event.bonuses), event.shares, event.each, len(event.who))


def _shared(pot: str, shares: int, each: int, gainers: int) -> str:
    if shares > 1:
        pot += f", split {shares} ways"
    return f"{pot}: {_reputation(each)}{_each(gainers)}"


def _each(heroes: int) -> str:
    return " each" if heroes > 1 else ""
