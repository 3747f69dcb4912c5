"""The buttons and the box of a player's phone. Each carries, as data, the request that `live.js` sends for it."""

import html
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from warcouncil.reports.blocks.document import Block, Piece, Text, inner_html
from warcouncil.reports.blocks.pieces import Span, icon_html
from warcouncil.table.moves import Move
from warcouncil.table.saves.format_2 import write_move
from warcouncil.text import as_html


def playing(move: Move) -> dict[str, Any]:
    """The request that plays this move."""
    return {"move": write_move(move)}


@dataclass(frozen=True)
class Button(Piece):
    """`style` is "choice" for a card, "main" or "plain". One of a set says whether it is `chosen`."""

    label: str | Sequence[Block]
    request: Mapping[str, Any] | None  # None for a button that cannot be pressed
    style: str = "plain"
    chosen: bool | None = None

    def html(self) -> str:
        sends = f'data-send="{html.escape(json.dumps(self.request))}"' if self.request else "disabled"
        pressed = "" if self.chosen is None else f' aria-pressed="{json.dumps(self.chosen)}"'
        label = as_html(self.label) if isinstance(self.label, str) else inner_html(self.label)
        return f'<button type="button" class="{self.style}" {sends}{pressed}>{label}</button>'

    def in_words(self) -> Sequence[Block]:
        return [Text(self.label)] if isinstance(self.label, str) else self.label


@dataclass(frozen=True)
class SideBySide(Piece):
    """Blocks side by side, sharing the width."""

    blocks: Sequence[Block]

    def html(self) -> str:
        return f'<div class="row">{inner_html(self.blocks)}</div>'

    def in_words(self) -> Sequence[Block]:
        return self.blocks


@dataclass(frozen=True)
class IconFigure(Piece):
    """An icon and a figure, with what it counts for those who cannot see the icon."""

    figure: Span
    meaning: str

    def html(self) -> str:
        icon, words = icon_html(self.figure.icon), f'<span class="unseen"> {as_html(self.meaning)}</span>'
        return f'<span class="{self.figure.tone}">{icon}{as_html(self.figure.text)}{words}</span>'

    def in_words(self) -> list[Block]:
        return [Text(f"{self.figure.text} {self.meaning}")]


@dataclass(frozen=True)
class DiceBox(Piece):
    """Where a roll is typed. Its `step` sets it apart from the last one's box, so that it starts empty."""

    label: str
    step: int

    def html(self) -> str:
        # A telephone's keypad is the one that has both digits and something to put between them.
        box = f'<input id="dice-{self.step}" name="dice" type="tel" autocomplete="off" maxlength="300">'
        return (
            f'<form><label for="dice-{self.step}">{as_html(self.label)}</label>'
            f'<div class="row">{box}<button class="main">Enter</button></div></form>'
        )

    def in_words(self) -> list[Block]:
        return [Text(self.label)]
