"""A stat block as it is printed or kept in notes, or only a rating such as "CR 5" or "8 HD"."""

import re
import unicodedata
from fractions import Fraction
from typing import Literal

from warcouncil.errors import WarCouncilError
from warcouncil.scenario.challenge import Monster
from warcouncil.text import quoted

_RATING = r"(?P<rating>\d{1,3}/[1-9]\d?|\d{1,3}(?:\.\d{1,3})?)(?![\d/])"
_GAP = r"""[\s:=|"']{0,8}"""
_PLUS = r"(?:d\d{1,2})?(?: ?[+-] ?\d{1,3})?"  # what follows the count in "4+1" or "8d8 + 16"
_FORMS: dict[Literal["challenge", "level", "Hit Dice"], tuple[str, ...]] = {  # the surest first
    "challenge": (rf"\b(?:challenge(?:[ _]?rating)?|cr){_GAP}{_RATING}",),
    "level": (r"\bcreature (?P<rating>-1|\d{1,2})\b",),
    "Hit Dice": (
        rf"\b(?:hit[ _]?di(?:c?e)|hd){_GAP}{_RATING}{_PLUS}",
        rf"(?<![\d/.+-]){_RATING}{_PLUS} ?(?:hd|hit di(?:c?e))\b",
    ),
}
_NUMBER = r"(\d{1,3}(?:[,. ]\d{3}){1,2}|\d{1,7})(?!\d)"
_XP = re.compile(rf"\({_NUMBER} ?xp\b|\bxp(?: value)?{_GAP}{_NUMBER}|(?<![\d/]){_NUMBER} ?xp\b", re.IGNORECASE)
_NAMED = re.compile(r"^(?:name|monster|creature) ?[:=] ?(.+)", re.IGNORECASE | re.MULTILINE)
_STATISTIC = re.compile(
    r"\b(?:armou?r class|ac|hit points|hp|hit[ _]di(?:c?e)|hd|challenge|cr|creature|xp)(?: ?rating)?[ :=]*-?\d"
    r"|(?<![\d+])\d{1,3}(?:\+\d+)? ?(?:hd|hit di)|^(?:challenge|armou?r class|hit dice)\b",
    re.IGNORECASE,
)
_NO_NAME = re.compile(r"```.*|~~~.*|\{\{.*|[\w ]+: .*|[\W\d_]*")  # a fence, a key with its value, or a rule


def rating_of(text: str) -> Fraction | None:
    """The number in text such as "5", "1/4" or "0.25"."""
    return Fraction(text) if re.fullmatch(rf"-1|{_RATING}", text) else None


def _plain_lines(text: str) -> list[str]:
    """The lines that hold something, without Markdown's marks and with ordinary figures."""
    text = unicodedata.normalize("NFKC", text).replace("\N{FRACTION SLASH}", "/")
    text = re.sub(r"[\u2010-\u2015\u2212]", "-", re.sub(r"\*+|(?<!\w)_+|_+(?!\w)|::|[\[\]]", " ", text))
    lines = (" ".join(line.split()) for line in text.splitlines())
    return list(filter(None, (re.sub(r"^(?:[#>|+ ]|-(?!\d))+", "", line) for line in lines)))


def monster_in_text(content: str) -> Monster:
    lines = _plain_lines(content)
    text = "\n".join(lines)
    if (bare := rating_of(text)) is not None:
        return Monster("", bare)
    for scale, forms in _FORMS.items():
        for form in forms:
            found = list(re.finditer(form, text, re.IGNORECASE))
            # A trait may mention other ratings, but never at the start of a line.
            leading = [each for each in found if text[each.start() - 1 : each.start()] in ("", "\n")]
            if len(leading) > 1 or (not leading and len(found) == len(lines) > 1):
                raise WarCouncilError("This holds more than one stat block. Give them one at a time.")
            if found:
                return Monster(_name(lines), Fraction((leading or found)[0]["rating"]), scale, _xp(text))
    what = f"{quoted(lines[0])} has no" if len(lines) == 1 else "This has no"
    raise WarCouncilError(f'{what} challenge rating or Hit Dice. Give one, like "Challenge 5" or "HD 8".')


def _xp(text: str) -> int | None:
    found = _XP.search(text)
    return int(re.sub(r"\D", "", found[1] or found[2] or found[3])) if found else None


def _name(lines: list[str]) -> str:
    """What a key calls the monster, or else the first line, as far as the first statistic."""
    if named := _NAMED.search("\n".join(lines)):
        return named[1].strip("\"' ")
    for line in lines:
        if statistic := _STATISTIC.search(line):
            return line[: statistic.start()].strip(" ,;:.(-|")
        if not _NO_NAME.fullmatch(line):
            return line.strip(" |")
    return ""
