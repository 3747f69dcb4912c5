"""The project's one error type."""

from collections.abc import Iterable
from difflib import get_close_matches

from warcouncil.text import quoted


class WarCouncilError(ValueError):
    """Input that cannot be used. The message names the cause and the place, and is fit to show a user."""


def nearest(word: str, known: Iterable[str]) -> str:
    """A sentence that suggests the known word most like `word`, or lists them all when none is close."""
    by_spelling = {name.casefold(): name for name in known}
    if close := get_close_matches(word[:80].casefold(), by_spelling, n=1):
        return f"Did you mean {quoted(by_spelling[close[0]])}?"
    return f"Choose from: {', '.join(by_spelling.values())}."


def within(what: str, value: int, low: int, high: int) -> int:
    """Gives `value` as a plain int if it is a whole number in range. Otherwise the error calls it `what`."""
    if isinstance(value, bool) or not hasattr(value, "__index__") or not low <= value <= high:
        raise WarCouncilError(f"{what}: {quoted(value)} is not a whole number from {low:,} to {high:,}.")
    return int(value)


def a_chance(what: str, value: float) -> float:
    """Gives `value` back if it is from 0 to 1. Otherwise it raises an error that calls it `what`."""
    if not 0 <= value <= 1:
        raise WarCouncilError(f"{what}: {quoted(value)} is not a chance from 0 to 1, such as 0.4 for 40%.")
    return value
