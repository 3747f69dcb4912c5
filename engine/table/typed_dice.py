"""Reads the dice that people rolled themselves."""

import re

from warcouncil.errors import WarCouncilError
from warcouncil.table.moves import Dice
from warcouncil.table.questions import AskDice
from warcouncil.text import counted, quoted


def read_dice(question: AskDice, text: str) -> Dice:
    """The move for what was typed: each face, or their total where only that matters. Anything else is refused."""
    if not text.strip():
        raise WarCouncilError("Type what was rolled first.")
    parts = re.split(r"[\s,;+]+", text.strip().strip(",;+"))
    if not all(re.fullmatch(r"[0-9]{1,9}", part) for part in parts):
        raise WarCouncilError(f"{quoted(text)} is not a roll. Type whole numbers, with spaces between them.")
    if question.sides == 100:
        parts = ["100" if part == "00" else part for part in parts]  # as percentile dice show it
    typed = tuple(map(int, parts))
    faces_of(question, typed)
    return question.rolled(*typed)


def faces_of(question: AskDice, typed: tuple[int, ...]) -> list[int]:
    """A face for each die. A total is spread evenly over them. Raises if the dice could not show these numbers."""
    dice, sides = question.dice, question.sides
    total_will_do = question.summed and dice > 1
    if total_will_do and len(typed) == 1:
        if not dice <= typed[0] <= dice * sides:
            raise WarCouncilError(f"{dice}d{sides} cannot total {typed[0]}: it gives {dice} to {dice * sides}.")
        each, extra = divmod(typed[0], dice)
        return [each + 1] * extra + [each] * (dice - extra)
    if len(typed) != dice:
        wanted = f"{dice} numbers, or their total" if total_will_do else counted(dice, "number")
        raise WarCouncilError(f"{dice}d{sides} takes {wanted}, not {len(typed)}.")
    for face in typed:
        if not 1 <= face <= sides:
            raise WarCouncilError(f"A d{sides} cannot show {face}: its faces run from 1 to {sides}.")
    return list(typed)
