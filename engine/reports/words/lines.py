"""The GM's own lines for a champion, a mission and the battle's end, and where in a battle each is due."""

from collections.abc import Sequence

from warcouncil.reports.words import names
from warcouncil.rules.battle import events as ev
from warcouncil.rules.battle.record import Record
from warcouncil.scenario.armies import Champion
from warcouncil.scenario.base import HERO_BLANK
from warcouncil.scenario.heroes import SIDES

_FAILURES = (ev.Ending.FAILED, ev.Ending.DROPPED, ev.Ending.GIVEN_UP, ev.Ending.CAPTURED)


def _filled(record: Record, line: str, who: Sequence[int]) -> str:
    return line.replace(HERO_BLANK, names.heroes(record.scenario, who))


def _champion(record: Record, side: int, name: str) -> Champion | None:
    """The champion of this name whom the heroes of this side can meet."""
    return next((each for each in record.scenario.roster(SIDES[1 - side]) if each.name == name), None)


def entrance(record: Record, who: Sequence[int], foe: str) -> str:
    """The line for when these heroes meet this champion, or ""."""
    champion = _champion(record, SIDES.index(record.scenario.heroes[who[0]].side), foe)
    return _filled(record, champion.entrance, who) if champion else ""


def first_meeting(record: Record, foe: str) -> ev.Fought | ev.FightRefused | None:
    return next(
        (each for each in record.events if isinstance(each, ev.Fought | ev.FightRefused) and each.foe == foe), None
    )


def fall(record: Record, fight: ev.Fought, following: Sequence[ev.Event]) -> str:
    """The line for a champion whom this FIGHT defeated for good, or "". The unit's later events are `following`."""
    champion = _champion(record, fight.side, fight.foe)
    is_for_good = fight.won and not any(isinstance(event, ev.DrivenOff) for event in following)
    return _filled(record, champion.fall, fight.who) if champion and is_for_good else ""


def of_a_mission(record: Record, ended: ev.GambitEnded) -> str:
    """The line for its success or its failure, or ""."""
    gambit = record.gambits[ended.gambit]
    line = gambit.success if ended.ending is ev.Ending.DONE else gambit.failure if ended.ending in _FAILURES else ""
    return _filled(record, line, ended.who)


def of_the_end(record: Record) -> str:
    """The line for victory or defeat, or "" if there is none or the battle had neither."""
    scenario = record.scenario
    return {"allies": scenario.victory, "enemy": scenario.defeat}.get(record.winner, "") if record.is_over else ""
