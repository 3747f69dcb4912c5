"""Spell slots. A hero lists the level of each slot, but people think in counts: "four 1st-level slots"."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping

from warcouncil.errors import WarCouncilError

MAX_SLOTS = 60
_LEVEL = r"(?P<level>[0-9]{1,2})(?:st|nd|rd|th)(?:[ -]level)?"
_COUNT = r"(?P<count>[0-9]{1,2})"
_SPELLED_OUT = [re.compile(form) for form in (rf"{_COUNT} ?[x×*] ?{_LEVEL}", rf"{_LEVEL} ?[x×*:=] ?{_COUNT}")]


def ordinal(level: int) -> str:
    return f"{level}{ {1: 'st', 2: 'nd', 3: 'rd'}.get(level, 'th') }"


def slots_in_words(slots: Iterable[int]) -> str:
    """The slots as counts by level, the lowest first: "4 × 1st, 3 × 2nd"."""
    return ", ".join(f"{count} × {ordinal(level)}" for level, count in sorted(Counter(slots).items()))


def slots_from_counts(counts: Mapping[int, int]) -> list[int]:
    """The level of each slot, the highest first, given how many there are of each level."""
    if min(counts.values(), default=0) < 0 or sum(counts.values()) > MAX_SLOTS:
        raise WarCouncilError(f"a hero has from 0 to {MAX_SLOTS} spell slots in all.")
    return [level for level in sorted(counts, reverse=True) for _ in range(counts[level])]


def spelled_out_slots(text: str) -> list[int] | None:
    """The slots in text that names their levels, like "4 × 1st, 3 × 2nd" or "1st: 4". Other text gives None."""
    counts: Counter[int] = Counter()
    for part in re.split(r"[,;/|\n]", text.lower()):
        found = next(filter(None, (form.fullmatch(part.strip()) for form in _SPELLED_OUT)), None)
        if not found:
            return None
        counts[int(found["level"])] += int(found["count"])
    return slots_from_counts(counts)


def still_held(spent: Iterable[int], slots: Iterable[int]) -> list[int]:
    """Those of the spent slots that are among `slots`, for a hero whose slots have changed."""
    return sorted((Counter(spent) & Counter(slots)).elements(), reverse=True)
