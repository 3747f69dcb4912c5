"""The drawn blocks that pages, notebooks and printed reports share. `pieces.css` styles them.

Colour is never the only cue: each piece also gives its facts by a figure, a word, a place or a pattern.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from warcouncil.reports.blocks.document import Block, Heading, Piece, Text, inner_html
from warcouncil.reports.blocks.palette import SIDE_TONES, Tone
from warcouncil.text import NOT_YET, as_html, percent

_TRAIT_ICONS = {"divine": "flare", "arcane": "wand_stars", "ranged": "target", "rogue": "domino_mask"}
_DOTS = 20
_SLIVER = 0.08  # the least part of a dot that can be seen


def hero_icon(traits: Iterable[str]) -> str:
    """The name of the Material Symbol for a hero with these traits."""
    traits = set(traits)
    return next((icon for trait, icon in _TRAIT_ICONS.items() if trait in traits), "shield")


def icon_html(name: str) -> str:
    """A Material Symbol. The name is an attribute, so that it is not spelled out where the font is missing."""
    return f'<i data-icon="{as_html(name)}" aria-hidden="true"></i>' if name else ""


def bar_html(parts: Iterable[tuple[float, str]]) -> str:
    """A bar made of parts, each a share of its width and a CSS class."""
    spans = "".join(f'<span class="{kind}" style="width:{share:.2%}"></span>' for share, kind in parts if share > 0)
    return f'<div class="bar" aria-hidden="true">{spans}</div>'


@dataclass(frozen=True)
class Headline(Piece):
    """A page's question or answer, over a quieter line. The first `army` in it takes the colour of `side`."""

    text: str
    below: str = ""
    army: str = ""
    side: int = 0

    def html(self) -> str:
        words = as_html(self.text)
        if self.army:
            before, army, after = map(as_html, self.text.partition(self.army))
            words = f'{before}<bdi class="{SIDE_TONES[self.side]}">{army}</bdi>{after}'
        below = f'<p class="quiet">{as_html(self.below)}</p>' if self.below else ""
        return f'<div class="headline"><h2 class="lead">{words}</h2>{below}</div>'

    def in_words(self) -> list[Block]:
        return [Text(self.text, "lead"), Text(self.below)] if self.below else [Text(self.text, "lead")]


@dataclass(frozen=True)
class Label(Piece):
    """A few words in small capitals, over what they name."""

    text: str
    icon: str = ""

    def html(self) -> str:
        return f'<p class="label">{icon_html(self.icon)}{as_html(self.text)}</p>'

    def in_words(self) -> list[Block]:
        return [Heading(self.text, 4)]


@dataclass(frozen=True)
class Prose(Piece):
    """A paragraph of story. What is to be read `aloud` is in italics."""

    text: str
    aloud: bool = False

    def html(self) -> str:
        return f'<p class="{"prose aloud" if self.aloud else "prose"}">{as_html(self.text)}</p>'

    def in_words(self) -> list[Block]:
        return [Text(self.text)]


@dataclass(frozen=True)
class Span(Piece):
    """A few words in a `Line`, with a colour and a Material Symbol. `style` is "name", "bold", "aside" or neither."""

    text: str
    tone: Tone = "ink"
    icon: str = ""
    style: str = ""

    def html(self) -> str:
        return f'<span class="{self.tone} {self.style}">{icon_html(self.icon)}<bdi>{as_html(self.text)}</bdi></span>'

    def in_words(self) -> list[Block]:
        return [Text(self.text)]


@dataclass(frozen=True)
class Line(Piece):
    """Spans on one line: the first at the left, and the others at the right."""

    spans: Sequence[Span]

    def html(self) -> str:
        return f'<div class="line">{inner_html(self.spans)}</div>'

    def in_words(self) -> list[Block]:
        return [Text(" · ".join(span.text for span in self.spans if span.text))]


@dataclass(frozen=True)
class Card(Piece):
    """Blocks in a box. A `chosen` card has a heavier border."""

    blocks: Sequence[Block]
    chosen: bool = False

    def html(self) -> str:
        return f'<div class="{"card chosen" if self.chosen else "card"}">{inner_html(self.blocks)}</div>'

    def in_words(self) -> Sequence[Block]:
        return self.blocks


@dataclass(frozen=True)
class Cards(Piece):
    """Blocks side by side, on as many rows as they need. `wide` ones have room for `Dots`."""

    cards: Sequence[Block]
    wide: bool = False

    def html(self) -> str:
        return f'<div class="{"cards wide" if self.wide else "cards"}">{inner_html(self.cards)}</div>'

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

    def html(self) -> str:
        whole, part = divmod(self.filled, 1)
        spans = ['<span class="filled"></span>'] * int(whole)
        if part:
            spans.append(f'<span class="part" style="--part:{part:.0%}"></span>')
        dots = "".join(spans) + "<span></span>" * (_DOTS - len(spans))
        words = f"<b>{as_html(self.words)}</b>"
        return f'<div class="line {self.tone}"><div class="dots" aria-hidden="true">{dots}</div>{words}</div>'

    def in_words(self) -> list[Block]:
        return [Text(self.words)]


@dataclass(frozen=True)
class OddsBar(Piece):
    """Each army's chance to win, the allies' first, with a line of words `below` each.

    Only `exact` chances may read 0% or 100%. Leave out the `bar` where a `Track` follows.
    """

    armies: tuple[str, str]
    chances: tuple[float, float] | None  # None while they are being worked out
    exact: bool = False
    below: tuple[str, str] = ("", "")
    bar: bool = True
    places: int = 0

    def _percent(self, side: int) -> str:
        return percent(self.chances[side], exact=self.exact, places=self.places) if self.chances else NOT_YET

    def html(self) -> str:
        names = [f"<bdi>{as_html(name)}</bdi>" for name in self.armies]
        figures = [f"<b>{as_html(self._percent(side))}</b>" for side in (0, 1)]
        html = (
            f'<div class="sides"><div class="allies">{names[0]} {figures[0]}</div>'
            f'<div class="enemy">{figures[1]} {names[1]}</div></div>'
        )
        if self.bar:
            allies, enemy = self.chances or (0, 0)
            html += bar_html([(allies, "allies"), (round(1 - allies - enemy, 4), "neither"), (enemy, "enemy")])
        if any(self.below):
            html += f'<div class="below">{"".join(f"<div>{as_html(line)}</div>" for line in self.below)}</div>'
        return f'<div class="odds">{html}</div>'

    def in_words(self) -> list[Block]:
        lines = [f"{army}: {self._percent(side)}" for side, army in enumerate(self.armies)]
        return [Text(f"{line} ({below})" if below else line) for line, below in zip(lines, self.below, strict=True)]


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

    def html(self) -> str:
        allies_win, enemy_wins = self.break_points[1], -self.break_points[0]
        here = min(max(self.track, enemy_wins), allies_win)
        cells = []
        for point in range(allies_win, enemy_wins - 1, -1):
            tone = "quiet" if point == 0 else "allies" if point > 0 else "enemy"
            if point == here:
                cells.append(f'<span class="{tone} here">{icon_html("swords")}</span>')
            else:
                trophy = icon_html("trophy") if point in (allies_win, enemy_wins) else ""
                cells.append(f'<span class="{tone}">{trophy}</span>')
        return f'<div class="track" role="img" aria-label="{as_html(self.standing)}">{"".join(cells)}</div>'

    def in_words(self) -> list[Block]:
        return [Text(f"{self.standing}.")]


@dataclass(frozen=True)
class HeroCard(Piece):
    """A hero's name, hit points and Reputation, with a `note` such as a deed or an order.

    The bar is striped below half hit points. A `bare` card has no box and puts its figures beside the name, to go
    in a row or in a card of the page's own.
    """

    name: str
    hit_points: int
    most_hit_points: int
    reputation: int | None = None
    note: str = ""
    traits: Sequence[str] = ()
    bare: bool = False

    def html(self) -> str:
        name = Span(self.name, icon=hero_icon(self.traits), style="name").html()
        share = self.hit_points / self.most_hit_points
        bar = bar_html([(share, "hale" if share >= 0.5 else "danger striped")])
        figures = f'<span>{self.hit_points}/{self.most_hit_points}<span class="unseen"> hit points</span></span>'
        if self.reputation is not None:
            stars = f'{icon_html("star")}{self.reputation}<span class="unseen"> Reputation</span>'
            figures += f'<span class="gold bold" title="Reputation">{stars}</span>'
        note = f'<p class="quiet">{as_html(self.note)}</p>' if self.note else ""
        if self.bare:
            return f'<div class="hero"><div class="line">{name}{figures}</div>{bar}{note}</div>'
        return f'<div class="hero card">{name}<div>{bar}<div class="line">{figures}</div></div>{note}</div>'

    def in_words(self) -> list[Block]:
        words = f"{self.name}: {self.hit_points} of {self.most_hit_points} hit points"
        if self.reputation is not None:
            words += f", {self.reputation} Reputation"
        return [Text(f"{words}. {self.note}".strip())]
