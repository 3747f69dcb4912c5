"""Numbers as people read them, and users' text made inert for each place it is shown."""

import html
import re
import reprlib
from collections import Counter
from collections.abc import Iterable

# Control characters drive terminals, and direction overrides reorder the text around them.
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_MARKUP = re.compile(r"[\\`*_\[\]<>{}|~$&#]")
_LIST_OR_RULE = re.compile(r"^(\d+(?=[.)])|(?=[-+=]))")
# Renderers find these even when escaped: bare addresses, :shortcodes:, and arrows or dashes to prettify.
_PATTERNS = re.compile(r"(?<=www)(?=\.)|(?<=:)(?=\S)|(?=@)|(?<=[-<>~])(?=[-=>])", re.IGNORECASE)
_WORD_JOINER = "\u2060"


def plain(text: str) -> str:
    """Text with its control characters spelled out, so that they show and do nothing."""
    return _CONTROLS.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


def as_html(text: str) -> str:
    return html.escape(plain(text))


def as_markdown(text: str) -> str:
    """One line of Markdown that renders as `text`."""
    line = _PATTERNS.sub(_WORD_JOINER, " ".join(plain(text).split()))
    return _LIST_OR_RULE.sub(r"\1\\", _MARKUP.sub(r"\\\g<0>", line))


def as_plotly(text: str) -> str:
    """A chart label that shows as `text`: Plotly honours some tags, %{templates} and $maths$."""
    return html.escape(plain(text), quote=False).replace("$", "&#36;").replace("%{", "&#37;{")


def as_cell(text: str) -> str:
    """A CSV cell that no spreadsheet takes for a formula."""
    text = plain(text)
    return f"'{text}" if text.lstrip().lstrip("'").startswith(("=", "+", "-", "@")) else text


def quoted(value: object) -> str:
    """A short rendering of any value, for error messages."""
    if isinstance(value, str):
        start = plain(value[:60]).replace("\n", " ")
        return f'"{start}{"…" * (len(value) > 60)}"'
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


def signed(value: float, places: int = 0) -> str:
    rounded = round(value, places)
    return f"{rounded:+,.{places}f}".replace("-", "−") if rounded else f"{0:.{places}f}"


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def listed(names: Iterable[str], joint: str = "and") -> str:
    *rest, last = list(names) or [""]
    return f"{', '.join(rest)} {joint} {last}" if rest else last


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def numbered(names: list[str]) -> list[str]:
    """The names, each with its place in the list if another is the same."""
    counts = Counter(names)
    return [f"{name} ({place})" if counts[name] > 1 else name for place, name in enumerate(names, 1)]
