"""Answers as a few kinds of block, which a page, a notebook, a terminal or a file can each show.

Blocks hold plain text. It is escaped here and in `pieces.py`, so users' words never become markup.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from importlib.resources import files
from typing import NamedTuple

from warcouncil.reports.blocks.palette import css_variables
from warcouncil.text import as_html, as_markdown, plain


class DataCell(NamedTuple):
    """A table cell with a lesser line below it. If that line is an interval, the app shows it only on request."""

    main: str
    small: str
    is_interval: bool = False

    def __str__(self) -> str:
        return f"{self.main} ({self.small})" if self.small else self.main


@dataclass(frozen=True)
class Heading:
    text: str
    level: int = 3


@dataclass(frozen=True)
class Text:
    text: str
    style: str = ""  # "lead", "note", "warning" or neither
    about_intervals: str = ""  # a further sentence, shown wherever intervals are

    def __str__(self) -> str:
        return f"{self.text} {self.about_intervals}" if self.about_intervals else self.text


@dataclass(frozen=True)
class Bullets:
    lines: Sequence[str]


@dataclass(frozen=True)
class DataTable:
    headings: Sequence[str]
    rows: Sequence[Sequence[str | DataCell]]  # each starts with its own heading
    words: bool = False  # its cells are prose, not figures


@dataclass(frozen=True)
class Folded:
    """Shown on request where that is possible."""

    title: str
    blocks: Sequence["Block"]


class Piece(ABC):
    """A block that is drawn, such as a bar or a card. Where nothing can be drawn, it is said in simpler blocks."""

    @abstractmethod
    def html(self) -> str:
        """The drawing, with all its text escaped."""

    @abstractmethod
    def in_words(self) -> Sequence["Block"]:
        """The same facts for Markdown, plain text and the terminal."""


Block = Heading | Text | Bullets | DataTable | Folded | Piece
_SHEETS = "document.css", "pieces.css", "bars.css"
STYLE = css_variables() + "".join((files("warcouncil.reports.blocks") / name).read_text("utf-8") for name in _SHEETS)


def to_html(blocks: Iterable[Block], *, intervals: bool = True, html_id: str = "") -> str:
    """The blocks as HTML for `STYLE`, with their intervals shown or hidden."""
    classes = "wc" if intervals else "wc no-intervals"
    id_attribute = f' id="{as_html(html_id)}"' if html_id else ""
    return f'<div class="{classes}"{id_attribute}>{inner_html(blocks)}</div>'


def inner_html(blocks: Iterable[Block]) -> str:
    """The blocks as HTML, for a piece that holds other blocks."""
    return "".join(map(_html, blocks))


def _cell(cell: str | DataCell) -> str:
    if isinstance(cell, DataCell):
        kind = "interval" if cell.is_interval else ""
        return f'{as_html(cell.main)} <small class="{kind}">{as_html(cell.small)}</small>'
    return f"<bdi>{as_html(cell)}</bdi>"


def _table_html(table: DataTable) -> str:
    head = "".join(f'<th scope="col">{_cell(text)}</th>' if text else "<td></td>" for text in table.headings)
    body = "".join(
        f'<tr><th scope="row">{_cell(first)}</th><td>{"</td><td>".join(map(_cell, rest))}</td></tr>'
        for first, *rest in table.rows
    )
    kind = "words" if table.words else ""
    return (
        f'<div class="scroll" tabindex="0"><table class="{kind}">'
        f"<thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>"
    )


def _html(block: Block) -> str:
    match block:
        case Heading(text, level):
            return f"<h{level}><bdi>{as_html(text)}</bdi></h{level}>"
        case Text(text, style, about_intervals):
            more = f'<span class="interval"> {as_html(about_intervals)}</span>' if about_intervals else ""
            return f'<p class="{style}">{as_html(text)}{more}</p>'
        case Bullets(lines):
            return f"<ul>{''.join(f'<li>{as_html(line)}</li>' for line in lines)}</ul>"
        case Folded(title, blocks):
            return f"<details><summary>{as_html(title)}</summary>{inner_html(blocks)}</details>"
        case DataTable():
            return _table_html(block)
        case Piece():
            return block.html()


def to_page(title: str, blocks: Iterable[Block]) -> str:
    """A printable page that needs no other file and may load none."""
    return (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">"
        f'<title>{as_html(title)}</title><style>{STYLE}</style></head><body class="wc-page">'
        f"<main>{to_html([Heading(title, 1), *blocks])}</main></body></html>\n"
    )


def to_markdown(blocks: Iterable[Block]) -> str:
    return "\n\n".join(map(_markdown, blocks)) + "\n"


def _markdown(block: Block) -> str:
    match block:
        case Heading(text, level):
            return f"{'#' * level} {as_markdown(text)}"
        case Text():
            return "  \n".join(map(as_markdown, str(block).split("\n")))
        case Bullets(lines):
            return "\n".join(f"- {as_markdown(line)}" for line in lines)
        case Folded(title, blocks):
            return f"**{as_markdown(title)}**\n\n{to_markdown(blocks).rstrip()}"
        case DataTable(headings, rows):
            head, *body = ([as_markdown(str(cell)) for cell in row] for row in (headings, *rows))
            return "\n".join(f"| {' | '.join(row)} |" for row in (head, ["---"] * len(head), *body))
        case Piece():
            return to_markdown(block.in_words()).rstrip()


def to_text(blocks: Iterable[Block]) -> str:
    return "\n\n".join(map(_text, blocks))


def _text(block: Block) -> str:
    match block:
        case Heading(text):
            return plain(text)
        case Text():
            return plain(str(block))
        case Bullets(lines):
            return "\n".join(f"- {plain(line)}" for line in lines)
        case Folded(_, blocks):
            return to_text(blocks)
        case DataTable(headings, rows):
            grid = [[plain(str(cell)) for cell in row] for row in (headings, *rows)]
            widths = [max(map(len, column)) for column in zip(*grid, strict=True)]
            return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in grid)
        case Piece():
            return to_text(block.in_words())
