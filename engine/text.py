"""Numbers as people read them, and users' text made inert for each place it is shown."""

import html
import re
import reprlib
from collections import Counter
from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import Any, Self

from markupsafe import Markup, escape

NOT_YET = "…"  # in place of a figure that is still being worked out

# Control characters drive terminals, and direction overrides reorder the text around them.
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_MARKUP = re.compile(r"[\\`*_\[\]<>{}|~$&#]")
_LIST_OR_RULE = re.compile(r"^(\d+(?=[.)])|(?=[-+=]))")
# Renderers find these even when escaped: bare addresses, :shortcodes:, and arrows or dashes to prettify.
_PATTERNS = re.compile(r"(?<=www)(?=\.)|(?<=:)(?=\S)|(?=@)|(?<=[-<>~])(?=[-=>])", re.IGNORECASE)
_WORD_JOINER = "\u2060"
# What a chat takes for formatting: in a line, and at its start.
_CHAT_MARKUP = re.compile(r"[\\`*_~|\[\]]|<(?=[^\s\d])|^[>#+=-]|(?<=^\d)[.)](?= )|(?<=^\d\d)[.)](?= )")
# What it acts on even when escaped: mentions, addresses, :shortcodes: and /commands.
_CHAT_PATTERNS = re.compile(r"(?<=@)|(?<=:)(?=[^\s\d])|(?<=www)(?=\.)|^(?=/)", re.IGNORECASE)
_ZERO_WIDTH_SPACE = "\u200b"

_RTL = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"  # the letters of Hebrew, Arabic and the like
_RTL_LETTER, _RTL_WORD = re.compile(f"[{_RTL}]"), re.compile(f"[{_RTL}]+")
_OPENS_RTL = re.compile(f"[\\W\\d]*[{_RTL}]")
# The signs of an English sentence. A word with a capital is none, as it may be a name in another language's.
_ENGLISH_WORD = re.compile(r"\b[a-z]+\b|[→%]")
_CLAUSE_BREAK = re.compile("([“”]|: | · )")
_RTL_PHRASE = re.compile(f"([{_RTL}](?:(?:[{_RTL}\u200c\u200d '\"’,-]|[A-Z][A-Za-z]*+|\\d++(?!,))*[{_RTL}])?)")
_BEFORE_A_SIGN = re.compile(r"(?<![\w\u200e])(?=[+−-]\d)")
_LEFT_TO_RIGHT_MARK, _RTL_ISOLATE, _END_OF_ISOLATE = "\u200e", "\u2067", "\u2069"
# Some words in HTML and the tag before them, unless that tag can hold no other, or already gives their direction.
_WORDS_IN_HTML = re.compile(r"(<(?!bdi dir|pre\b|option|textarea|title|text\b|tspan)[^<>]*>)([^<]+)")

_HARMLESS = (Markup, int, float)  # in HTML
# The fractions that people say, from a fifth to four fifths.
_EVERYDAY_FRACTIONS = [
    Fraction(text)
    for text in ["1/5", "1/4", "3/10", "1/3", "2/5", "9/20", "1/2", "11/20", "3/5", "2/3", "7/10", "3/4", "4/5"]
]


def plain(text: str) -> str:
    """Text with its control characters spelled out, so that they show and do nothing."""
    return _CONTROLS.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


class Html(Markup):
    """Text that is HTML already. Whatever else is formatted into it, joined by it or added to it is escaped first.

    Make one from a literal, never from an f-string: `Html("<b>{}</b>").format(name)`.
    """

    __slots__ = ()

    @classmethod
    def escape(cls, s: Any, /) -> Self:
        """HTML that shows as `s`, with control characters spelled out. What is HTML already stays as it is."""
        return cls(_escaped(s))

    # Markup's own `format` parses the template in Python, which makes drawing a page several times as slow.
    def format(self, *args: Any, **kwargs: Any) -> Self:
        if kwargs:
            kwargs = {key: _escaped(value) for key, value in kwargs.items()}
        return type(self)(str.format(self, *map(_escaped, args), **kwargs))


def _escaped(value: object) -> object:
    """The value as it may go into HTML. A number stays one, so that a template can give its digits."""
    return value if isinstance(value, _HARMLESS) else escape(plain(str(value)))


def joined(parts: Iterable[str]) -> Html:
    """The parts one after another, as HTML. Those that are plain text are escaped."""
    return Html("".join([str(_escaped(part)) for part in parts]))


def _runs_right_to_left(text: str) -> bool:
    """Whether all of it does. An English sentence that opens with such a name does not."""
    return bool(_OPENS_RTL.match(text)) and len(_RTL_WORD.findall(text)) > 4 * len(_ENGLISH_WORD.findall(text))


def _by_direction(line: str) -> Iterator[tuple[str, bool]]:
    """The parts of a line, each with whether it runs right to left: all of it, a clause, or a name in a sentence."""
    for clause in [line] if _runs_right_to_left(line) else _CLAUSE_BREAK.split(line):
        if _runs_right_to_left(clause):
            yield _BEFORE_A_SIGN.sub(_LEFT_TO_RIGHT_MARK, clause), True  # or +1 would read 1+
        else:
            yield from ((part, bool(place % 2)) for place, part in enumerate(_RTL_PHRASE.split(clause)))


def _isolated(line: str) -> str:
    """The line with unseen marks around what runs right to left, so that it reorders nothing beside it."""
    if not _RTL_LETTER.search(line):
        return line
    return "".join(f"{_RTL_ISOLATE}{part}{_END_OF_ISOLATE}" if rtl else part for part, rtl in _by_direction(line))


def without_direction_marks(text: str) -> str:
    return re.sub(f"[{_LEFT_TO_RIGHT_MARK}{_RTL_ISOLATE}{_END_OF_ISOLATE}]", "", text)


def with_directions(drawn: Html) -> Html:
    """The HTML with a <bdi> around whatever runs right to left. It has the class "whole" if it is all of a text."""

    def marked(found: re.Match[str]) -> str:
        if not _RTL_LETTER.search(found[2]):
            return found[0]
        lines = [list(_by_direction(line)) for line in html.unescape(found[2]).split("\n")]
        tag = '<bdi dir="rtl" class="whole">' if sum(map(len, lines)) == 1 else '<bdi dir="rtl">'
        return found[1] + "\n".join(
            "".join(f"{tag}{escape(part)}</bdi>" if rtl else escape(part) for part, rtl in line) for line in lines
        )

    return Html(_WORDS_IN_HTML.sub(marked, str(drawn))) if _RTL_LETTER.search(drawn) else drawn


def as_chat(text: str) -> str:
    """Lines for a chat such as Discord that show as `text`, and that mention nobody."""
    lines = (_CHAT_PATTERNS.sub(_ZERO_WIDTH_SPACE, _isolated(line.strip())) for line in plain(text).split("\n"))
    return "\n".join(_CHAT_MARKUP.sub(r"\\\g<0>", line) for line in lines)


def chat_length(text: str) -> int:
    """The text's length as a chat counts it, with two for an emoji."""
    return len(text.encode("utf-16-le")) // 2


def as_markdown(text: str) -> str:
    """One line of Markdown that renders as `text`."""
    line = _PATTERNS.sub(_WORD_JOINER, _isolated(" ".join(plain(text).split())))
    return _LIST_OR_RULE.sub(r"\1\\", _MARKUP.sub(r"\\\g<0>", line))


def as_plotly(text: str) -> str:
    """A chart label that shows as `text`: Plotly honours some tags, %{templates} and $maths$."""
    return html.escape(_isolated(plain(text)), quote=False).replace("$", "&#36;").replace("%{", "&#37;{")


def as_cell(text: str) -> str:
    """A CSV cell that no spreadsheet takes for a formula."""
    text = plain(text)
    return f"'{text}" if text.lstrip().lstrip("'").startswith(("=", "+", "-", "@")) else text


def quoted(value: object) -> str:
    """A short rendering of any value, for error messages."""
    if isinstance(value, str):
        start = plain(value[:60]).replace("\n", " ")
        return f'"{start}…"' if len(value) > 60 else f'"{start}"'
    if isinstance(value, int) and value.bit_length() > 200:
        return "a huge number"
    if isinstance(value, dict | list | tuple):
        return "a table" if isinstance(value, dict) else "a list"
    return str(value).lower() if isinstance(value, bool) else reprlib.repr(value)


def percent(chance: float, *, exact: bool = False, places: int = 0) -> str:
    """A chance as a percentage. Only an `exact` figure may read 0% or 100%, and only when it is."""
    if exact and chance in (0, 1):
        return f"{chance:.0%}"
    if chance < 0.001:
        return "<0.1%"
    if chance > 0.999:
        return ">99.9%"
    return f"{chance:.{places if 0.01 <= chance <= 0.99 else max(places, 1)}%}"


def _round_count(count: float) -> int:
    """The number as people would say it: whole up to 20, in fives up to 50, in tens up to 100, then in hundreds."""
    step = 1 if count <= 20 else 5 if count <= 50 else 10 if count <= 100 else 100
    return round(count / step) * step


def one_in(chance: float, unit: str = "", *, exact: bool = False) -> str:
    """A chance as people say it: "1 in 6" or, with a `unit`, "3 battles in 5".

    Only an `exact` chance may read "never" or "certain" ("no battle" or "every battle"), and only when it is so.
    """
    if exact and chance == 0:
        return f"no {unit}" if unit else "never"
    if exact and chance == 1:
        return f"every {unit}" if unit else "certain"
    beyond = "under " if chance < 0.001 else "over " if chance > 0.999 else ""
    if chance < 0.2:
        times, of = 1, _round_count(1 / max(chance, 0.001))
    elif chance > 0.8:
        of = _round_count(1 / max(1 - chance, 0.001))
        times = of - 1
    else:
        times, of = min(_EVERYDAY_FRACTIONS, key=lambda fraction: abs(fraction - chance)).as_integer_ratio()
    return f"{beyond}{counted(times, unit) if unit else times} in {of:,}"


def signed(value: float, places: int = 0) -> str:
    """The number with + or − before it, unless it rounds to 0."""
    rounded = round(value, places)
    return f"{rounded:+,.{places}f}".replace("-", "−") if rounded else f"{0:.{places}f}"


def counted(count: int, one: str, many: str = "") -> str:
    """The count and its noun: "1 turn", "3 turns". `many` is for a plural that is not made with s."""
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def listed(names: Iterable[str], joint: str = "and") -> str:
    """The names as a list in a sentence: "Ada, Bo and Cy"."""
    *rest, last = list(names) or [""]
    return f"{', '.join(rest)} {joint} {last}" if rest else last


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def numbered(names: list[str]) -> list[str]:
    """The names, each with its place in the list if another is the same."""
    counts = Counter(names)
    return [f"{name} ({place})" if counts[name] > 1 else name for place, name in enumerate(names, 1)]
