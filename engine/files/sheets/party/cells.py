"""One cell of a party's sheet or grid, as people fill it in. Each reader raises a WarCouncilError that says why not."""

import re
from typing import Any

from warcouncil.errors import WarCouncilError
from warcouncil.files.sheets.lines import looks_like_a_date, plain_figures, whole_number
from warcouncil.scenario.base import fixed_word
from warcouncil.scenario.fields import holds, words
from warcouncil.scenario.hero_fields import FIELDS
from warcouncil.scenario.slots import slots_from_counts, spelled_out_slots
from warcouncil.text import quoted

_EVERYDAY_TRAITS = {"divine", "rogue", "ranged", "arcane"}
_EVERYDAY_WORDS = {
    "ally": "allies",
    "allied": "allies",
    "enemies": "enemy",
    "foe": "enemy",
    "reserve": "reserves",
    "heavy": "heavily_engaged",
}
_YES, _NO = ("yes", "y", "true", "x", "1", "✓", "✔", "secret"), ("no", "n", "false", "0")
_REMARK = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|\*+$")
_SECOND_ARMOUR = re.compile(r"(?<=\d) ?(?:/| or ) ?-?\d.*")  # "16/18 (shield)"
_BOTH_ARMOURS = re.compile(r"(-?\d{1,2}) ?[\[(/] ?(-?\d{1,2})[\])]?")
_LEFT_OF_TOTAL = r"(?:([1-9])(?:st|nd|rd|th):? ?)?(\d{1,2}) ?(?:/|of) ?(\d{1,2})"


def is_empty(text: str) -> bool:
    """Whether a cell holds nothing, or only what people write for nothing."""
    return plain_figures(text).lower() in ("", "-", "--", "n/a", "none")


def value_of(key: str, text: str) -> Any:
    """What a cell gives for this key of a hero or their tactics. The model checks its range afterwards."""
    text = re.sub(r"^'(?='*[=+@-])", "", text)  # the guard that as_cell adds
    field = FIELDS[key]
    if holds(field, tuple):
        return slots_in(text) if holds(field, int) else traits_in(text)
    if holds(field, bool):
        return _yes_or_no(text)
    if words(field):
        return _EVERYDAY_WORDS.get(fixed_word(text), text)
    if not holds(field, int):
        return text
    if "%" in str(field.title):
        return _per_cent(text)
    if key == "attack_bonus":
        text = re.sub(r"(/\+\d+)+$", "", text)  # "+6/+1" lists a second attack after the base one
    if key == "armor_class":
        text = _SECOND_ARMOUR.sub("", text[:400])
    return figure_in(text)


def figure_in(text: str) -> int:
    """The whole number in a cell, which may have a remark in brackets after it: "18 (shield)"."""
    try:
        return whole_number(_REMARK.sub("", text[:400]))
    except WarCouncilError:
        raise WarCouncilError(f"{quoted(text)} is not a whole number.") from None


def has_remark(text: str) -> bool:
    return bool(_REMARK.search(text[:400]))


def has_two_armours(text: str) -> bool:
    return bool(_SECOND_ARMOUR.search(text[:400]))


def both_armours(text: str) -> dict[str, int] | None:
    """The armour class each way, if the cell gives both, as "2 [17]" does."""
    if found := _BOTH_ARMOURS.fullmatch(plain_figures(text)):
        low, high = sorted(map(int, found.groups()))
        if low + high in (19, 20) and (low <= 7 or "[" in text):  # "9/10" is more likely to be with a shield
            return {"descending": low, "ascending": high}
    return None


def slots_left_of_totals(text: str) -> dict[int, tuple[int, int]]:
    """How many slots are left and how many there are, by level, in a cell such as "2/4, 1/3". Otherwise empty."""
    text = plain_figures(text).lower()
    if not re.fullmatch(rf"{_LEFT_OF_TOTAL}(?:[,;|\s]+{_LEFT_OF_TOTAL})*", text):
        return {}
    pairs = enumerate(re.findall(_LEFT_OF_TOTAL, text), 1)
    found = {int(level or place): (int(left), int(total)) for place, (level, left, total) in pairs}
    return found if all(left <= total for left, total in found.values()) else {}


def slots_of_one_level(text: str) -> tuple[int, int]:
    """How many slots are left and how many there are, in a cell such as "4" or "2/4"."""
    return slots_left_of_totals(text).get(1) or (figure_in(text or "0"),) * 2


def hit_points_in(text: str) -> tuple[int | None, int]:
    """What a hero has now, if the cell says, and their maximum: "23/34" gives both, and "34" only the second."""
    if looks_like_a_date(text):
        raise WarCouncilError(
            f'{quoted(text)} is a date: the spreadsheet turned hit points such as "9/12" into one. '
            'Write "9 of 12", or use two columns, Current HP and Max HP.'
        )
    figures = re.sub(r"(?<=\d) ?hp\b", "", _REMARK.sub("", plain_figures(text).lower()))
    match re.split(r"/| of ", figures):
        case [now, most] if re.search(r"\d", now):
            return figure_in(now), figure_in(most)
        case _:
            return None, figure_in(figures if "hp" in text.lower() else text)


def levels_in(text: str) -> list[int]:
    """The levels in a cell such as "5", "5th", "Level 5" or, for two classes, "3/2"."""
    figures = re.sub(r"^(?:level|lvl)\b|(?<=\d)(?:st|nd|rd|th)\b", "", text.lower())
    try:
        return [figure_in(part) for part in figures.split("/") if part.strip()]
    except WarCouncilError:
        raise WarCouncilError(f"{quoted(text)} is not a level.") from None


def traits_in(text: str) -> list[str]:
    """Traits as typed. Spaces and slashes separate only the everyday ones, so "divine caster" is one trait."""
    traits: list[str] = []
    for entry in filter(None, map(str.strip, re.split(r"[,;\n]", text))):
        parts = re.split(r"[\s/|]+", entry.lower())
        traits += parts if _EVERYDAY_TRAITS.issuperset(parts) else [entry]
    return traits


def slots_in(text: str, *, as_counts: bool | None = None) -> list[int]:
    """The level of each spell slot in a cell.

    "4 × 1st, 3 × 2nd" means just that. Bare numbers are each one slot's level, or with `as_counts` how many slots
    there are of 1st level, 2nd level and so on. If that is not given, slashes mean counts, as in "4/3/2".
    """
    if (spelled_out := spelled_out_slots(text)) is not None:
        return spelled_out
    if re.search(r"\d{4}|[a-z]{3}", text.lower()) and looks_like_a_date(text):
        raise WarCouncilError(
            f'{quoted(text)} is a date: the spreadsheet turned slots such as "4/3/2" into one. '
            'Write "4 x 1st, 3 x 2nd, 2 x 3rd".'
        )
    if as_counts is None:
        as_counts = "/" in text
    numbers = [0 if as_counts and is_empty(part) else whole_number(part) for part in re.findall(r"[^\s,;/|]+", text)]
    return slots_from_counts(dict(enumerate(numbers, 1))) if as_counts else numbers


def _yes_or_no(text: str) -> bool:
    if text.lower() not in (*_YES, *_NO):
        raise WarCouncilError(f"{quoted(text)} is neither yes nor no.")
    return text.lower() in _YES


def _per_cent(text: str) -> int:
    if re.fullmatch(r"0[.,][0-9]{1,2}", text):  # a workbook holds 65% as 0.65
        return round(float(text.replace(",", ".")) * 100)
    return figure_in(text.removesuffix("%"))
