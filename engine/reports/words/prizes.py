"""The prizes that a hero has won, in words."""

from collections import Counter

from warcouncil.reports.words import names
from warcouncil.rules.battle.events import PrizeWon
from warcouncil.rules.battle.record import Record


def prizes_of(record: Record, hero: int) -> list[str]:
    """Each of the hero's prizes once, with how often it was won and who else has a share in it."""
    won = Counter(
        (event.prize, tuple(other for other in event.who if other != hero))
        for event in record.events
        if isinstance(event, PrizeWon) and event.prize and hero in event.who
    )
    lines = []
    for (prize, others), times in won.items():
        asides = [] if times == 1 else ["twice" if times == 2 else f"{times} times"]
        if others:
            asides.append(f"shared with {names.heroes(record.scenario, others)}")
        lines.append(f"{prize} ({', '.join(asides)})" if asides else prize)
    return lines
