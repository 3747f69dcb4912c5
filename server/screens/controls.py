"""The buttons and the boxes of a player's phone. Each carries, as data, the request that `live.js` sends for it."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from warcouncil.reports.blocks.document import Block, Piece, Text, inner_html
from warcouncil.reports.blocks.pieces import Span, boxed, icon_html
from warcouncil.table.moves import Move
from warcouncil.table.saves.format_2 import write_move
from warcouncil.text import Html, joined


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
class JumpLink(Piece):
    """A link to a part further down the page."""

    label: str
    target: str  # its id

    def html(self) -> Html:
        return Html('<a class="jump" href="#{}">{}{}</a>').format(self.target, icon_html("arrow_downward"), self.label)

    def in_words(self) -> list[Block]:
        return []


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
class CareForm(Piece):
    """The form in which a healer gives another amount. `live.js` adds its figures to the request's move."""

    request: Mapping[str, Any]
    patients: Mapping[int, str]  # their labels
    amount: int
    most: int

    def html(self) -> Html:
        options = joined(Html('<option value="{}">{}</option>').format(*each) for each in self.patients.items())
        return Html(
            '<form data-request="{request}"><div class="row"><select name="patient" aria-label="Patient">{options}'
            '</select><input name="amount" aria-label="Hit points" type="number" inputmode="numeric" required min="1" '
            'max="{most}" value="{amount}"><button class="main">Tend</button></div></form>'
        ).format(request=json.dumps(self.request), options=options, most=self.most, amount=self.amount)

    def in_words(self) -> list[Block]:
        return []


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
