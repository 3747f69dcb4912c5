"""The buttons and the box of a player's phone. Each carries, as data, the request that `live.js` sends for it."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from warcouncil.reports.blocks.document import Block, Piece, Text, inner_html
from warcouncil.reports.blocks.pieces import Span, boxed, icon_html
from warcouncil.table.moves import Move
from warcouncil.table.saves.format_2 import write_move
from warcouncil.text import Html


def move_request(move: Move) -> dict[str, Any]:
    """The request that plays this move."""
    return {"move": write_move(move)}


@dataclass(frozen=True)
class Button(Piece):
    """A button that sends a request. `style` is "choice" for a card, "main" or "plain". In a set, one is `chosen`."""

    label: str | Sequence[Block]
    request: Mapping[str, Any] | None  # None for a button that cannot be pressed
    style: str = "plain"
    chosen: bool | None = None

    def html(self) -> Html:
        sends = Html('data-send="{}"').format(json.dumps(self.request)) if self.request else "disabled"
        pressed = "" if self.chosen is None else Html(' aria-pressed="{}"').format(json.dumps(self.chosen))
        label = self.label if isinstance(self.label, str) else inner_html(self.label)
        return Html('<button type="button" class="{}" {}{}>{}</button>').format(self.style, sends, pressed, label)

    def in_words(self) -> Sequence[Block]:
        return [Text(self.label)] if isinstance(self.label, str) else self.label


@dataclass(frozen=True)
class SideBySide(Piece):
    """Blocks side by side, sharing the width."""

    blocks: Sequence[Block]

    def html(self) -> Html:
        return boxed("row", self.blocks)

    def in_words(self) -> Sequence[Block]:
        return self.blocks


@dataclass(frozen=True)
class IconFigure(Piece):
    """An icon and a figure, with what it counts for those who cannot see the icon."""

    figure: Span
    meaning: str

    def html(self) -> Html:
        span = Html('<span class="{}">{}{}<span class="unseen"> {}</span></span>')
        return span.format(self.figure.tone, icon_html(self.figure.icon), self.figure.text, self.meaning)

    def in_words(self) -> list[Block]:
        return [Text(f"{self.figure.text} {self.meaning}")]


@dataclass(frozen=True)
class DiceBox(Piece):
    """The box in which a roll is typed. Each `step` of the battle gets another, so that it starts empty."""

    label: str
    step: int

    def html(self) -> Html:
        # A telephone's keypad is the one that has both digits and something to put between them.
        return Html(
            '<form><label for="dice-{step}">{label}</label><div class="row">'
            '<input id="dice-{step}" name="dice" type="tel" autocomplete="off" maxlength="300">'
            '<button class="main">Enter</button></div></form>'
        ).format(step=self.step, label=self.label)

    def in_words(self) -> list[Block]:
        return [Text(self.label)]
