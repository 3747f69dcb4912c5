"""The rolls that head a chart's rows, as people write them: "5", "5-8", "≤4" or "29+"."""

import re
from itertools import pairwise
from typing import NamedTuple

from warcouncil.errors import WarCouncilError
from warcouncil.scenario.sheets import Line, looks_like_a_date, plain_figures, whole_number
from warcouncil.text import quoted

_NUMBER = r"([+-]?[0-9]{1,9})"
_RANGE = re.compile(rf"{_NUMBER} ?(?:-|to|\.{{2,3}}) ?{_NUMBER}")
_AT_MOST = re.compile(rf"(?:≤|<=|=<|up to) ?{_NUMBER}|{_NUMBER} ?(?:-|(?:or|and) (?:less|lower|below|under))")
_AT_LEAST = re.compile(rf"(?:≥|>=|=>) ?{_NUMBER}|{_NUMBER} ?(?:\+|(?:or|and) (?:more|higher|above|over|up))")
_BELOW = re.compile(rf"(?:<|under|below) ?{_NUMBER}")
_ABOVE = re.compile(rf"(?:>|over|above) ?{_NUMBER}")
_DAY_NUMBERS = range(36_526, 73_051)  # a spreadsheet's dates from 2000 to 2099, when it shows them as numbers


class Rolls(NamedTuple):
    """The totals that a row is for. An end that was not written is None."""

    low: int | None
    high: int | None


def rolls_in(text: str) -> Rolls:
    """Raises a WarCouncilError if the text is not a roll or a range of them."""
    words = " ".join(plain_figures(text).lower().removeprefix("'").split())
    if found := _RANGE.fullmatch(words):
        return Rolls(int(found[1]), int(found[2]))
    if found := _AT_MOST.fullmatch(words):
        return Rolls(None, int(found[1] or found[2]))
    if found := _AT_LEAST.fullmatch(words):
        return Rolls(int(found[1] or found[2]), None)
    if found := _BELOW.fullmatch(words):
        return Rolls(None, int(found[1]) - 1)
    if found := _ABOVE.fullmatch(words):
        return Rolls(int(found[1]) + 1, None)
    if looks_like_a_date(text) or whole_number(text.removesuffix("+")) in _DAY_NUMBERS:
        raise WarCouncilError(
            f'{quoted(text)} is a date: the spreadsheet turned a range such as "1-4" into one. '
            'Type the lowest roll alone, such as "1".'
        )
    return Rolls(whole_number(text.removesuffix("+")), None)


def lowest_rolls(lines: list[Line], place: int) -> list[int]:
    """The lowest roll of each line, read from its cell at `place`. The rolls must rise with no gap or overlap."""
    lowest: list[int] = []
    highest: list[int | None] = []
    for line in lines:
        try:
            low, high = rolls_in(line.cell(place))
        except WarCouncilError as error:
            raise line.fault(place, str(error)) from None
        if low is None:
            if lowest:
                raise line.fault(place, f"{quoted(line.cell(place))} overlaps every row above. Give its lowest roll.")
            low = min(1, high or 0)  # the first row takes every lower total, whatever it starts at
        if high is not None and high < low:
            raise line.fault(place, f"{quoted(line.cell(place))} runs backward. Put the lower roll first.")
        lowest.append(low)
        highest.append(high)
    for above, (before, line) in enumerate(pairwise(lines)):
        low, end = lowest[above + 1], highest[above]
        both = f"{before.name} ({quoted(before.cell(place))}) and {line.name} ({quoted(line.cell(place))})"
        if end is not None and low > end + 1:
            raise line.fault(place, f"{both} leave a gap: neither is for a roll of {end + 1}.")
        if end is not None and lowest[above] <= low <= end:
            raise line.fault(place, f"{both} overlap: each is for a roll of {low}.")
        if low <= lowest[above]:
            raise line.fault(place, f"the lowest roll {low} must be more than the {lowest[above]} above it.")
    return lowest
