"""The drawn blocks that pages, notebooks and printed reports share. `pieces.css` styles them.

Colour is never the only cue: each piece also gives its facts by a figure, a word, a place or a pattern.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import ceil

from warcouncil.reports.blocks.document import Block, Heading, Piece, Text, inner_html
from warcouncil.reports.blocks.palette import SIDE_TONES, Tone
from warcouncil.text import Html, joined

_DOTS = 20
_SLIVER = 0.08  # the least part of a dot that can be seen


def icon_html(name: str) -> Html:
    """A Material Symbol. The name is an attribute, so that it is not spelled out where the font is missing."""
    return Html('<i data-icon="{}" aria-hidden="true"></i>').format(name) if name else Html()


def bar_html(parts: Iterable[tuple[float, str]]) -> Html:
    """A bar made of parts, each a share of its width and a CSS class."""
    part = Html('<span class="{}" style="width:{:.2%}"></span>')
    spans = joined(part.format(look, share) for share, look in parts if share > 0)
    return Html('<div class="bar" aria-hidden="true">{}</div>').format(spans)


def boxed(look: str, blocks: Iterable[Block]) -> Html:
    """The blocks inside one element, whose CSS classes are `look`."""
    return Html('<div class="{}">{}</div>').format(look, inner_html(blocks))


@dataclass(frozen=True)
class Headline(Piece):
    """A page's question or answer, over a quieter line. The first `army` in it takes the colour of `side`."""

    text: str
    below: str = ""
    army: str = ""
    side: int = 0

    def html(self) -> Html:
        words = self.text
        if self.army:
            before, army, after = self.text.partition(self.army)
            words = Html('{}<bdi class="{}">{}</bdi>{}').format(before, SIDE_TONES[self.side], army, after)
        below = Html('<p class="quiet">{}</p>').format(self.below) if self.below else ""
        return Html('<div class="headline"><h2 class="lead">{}</h2>{}</div>').format(words, below)

    def in_words(self) -> list[Block]:
        return [Text(self.text, "lead"), Text(self.below)] if self.below else [Text(self.text, "lead")]


@dataclass(frozen=True)
class Label(Piece):
    """A few words in small capitals, over what they name."""

    text: str
    icon: str = ""

    def html(self) -> Html:
        return Html('<p class="label">{}{}</p>').format(icon_html(self.icon), self.text)

    def in_words(self) -> list[Block]:
        return [Heading(self.text, 4)]


@dataclass(frozen=True)
class Prose(Piece):
    """A paragraph of story. What is to be read `aloud` is in italics."""

    text: str
    aloud: bool = False

    def html(self) -> Html:
        return Html('<p class="{}">{}</p>').format("prose aloud" if self.aloud else "prose", self.text)

    def in_words(self) -> list[Block]:
        return [Text(self.text)]


@dataclass(frozen=True)
class Span(Piece):
    """A few words in a `Line`, with a colour and a Material Symbol. `style` is "name", "bold", "aside" or neither."""

    text: str
    tone: Tone = "ink"
    icon: str = ""
    style: str = ""

    def html(self) -> Html:
        span = Html('<span class="{} {}">{}<bdi>{}</bdi></span>')
        return span.format(self.tone, self.style, icon_html(self.icon), self.text)

    def in_words(self) -> list[Block]:
        return [Text(self.text)]


@dataclass(frozen=True)
class Line(Piece):
    """Spans on one line: the first at the left, and the others at the right."""

    spans: Sequence[Span]

    def html(self) -> Html:
        return boxed("line", self.spans)

    def in_words(self) -> list[Block]:
        return [Text(" · ".join(span.text for span in self.spans if span.text))]


@dataclass(frozen=True)
class Card(Piece):
    """Blocks in a box. A `chosen` card has a heavier border."""

    blocks: Sequence[Block]
    chosen: bool = False

    def html(self) -> Html:
        return boxed("card chosen" if self.chosen else "card", self.blocks)

    def in_words(self) -> Sequence[Block]:
        return self.blocks


@dataclass(frozen=True)
class Cards(Piece):
    """Blocks side by side, on as many rows as they need. `wide` ones have room for `Dots`."""

    cards: Sequence[Block]
    wide: bool = False

    def html(self) -> Html:
        return boxed("cards wide" if self.wide else "cards", self.cards)

    def in_words(self) -> Sequence[Block]:
        return self.cards


@dataclass(frozen=True)
class Dots(Piece):
    """A chance drawn as twenty dots, beside its `words`. The last dot is filled in part, like a pie."""

    chance: float
    words: str
    tone: Tone = "danger"

    @property
    def filled(self) -> float:
        """How many dots are filled. Any chance shows a sliver, and only a certainty fills them all."""
        if self.chance in (0, 1):
            return self.chance * _DOTS
        return min(max(self.chance * _DOTS, _SLIVER), _DOTS - _SLIVER)

    def html(self) -> Html:
        whole, part = divmod(self.filled, 1)
        dots = Html('<span class="filled"></span>') * int(whole)
        if part:
            dots += Html('<span class="part" style="--part:{:.0%}"></span>').format(part)
        dots += Html("<span></span>") * (_DOTS - ceil(self.filled))
        line = Html('<div class="line {}"><div class="dots" aria-hidden="true">{}</div><b>{}</b></div>')
        return line.format(self.tone, dots, self.words)

    def in_words(self) -> list[Block]:
        return [Text(self.words)]


@dataclass(frozen=True)
class Track(Piece):
    """Where the battle stands, between the allies' victory on the left and the enemy's on the right.

    `track` is the allies' lead. `armies` and `break_points` give the allies' first.
    """

    armies: tuple[str, str]
    track: int
    break_points: tuple[int, int]

    @property
    def standing(self) -> str:
        if self.track == 0:
            return "Neither side is ahead"
        leader = self.armies[0] if self.track > 0 else self.armies[1]
        return f"{leader} ahead by {abs(self.track)}"

    def html(self) -> Html:
        allies_win, enemy_wins = self.break_points[1], -self.break_points[0]
        here = min(max(self.track, enemy_wins), allies_win)
        cells = []
        for point in range(allies_win, enemy_wins - 1, -1):
            look = "quiet" if point == 0 else "allies" if point > 0 else "enemy"
            icon = "trophy" if point in (allies_win, enemy_wins) else ""
            if point == here:
                look, icon = f"{look} here", "swords"
            cells.append(Html('<span class="{}">{}</span>').format(look, icon_html(icon)))
        return Html('<div class="track" role="img" aria-label="{}">{}</div>').format(self.standing, joined(cells))

    def in_words(self) -> list[Block]:
        return [Text(f"{self.standing}.")]
