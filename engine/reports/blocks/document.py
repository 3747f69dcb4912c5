"""Answers as a few kinds of block, which a page, a notebook, a terminal or a file can each show.

Blocks hold plain text. They are drawn through `Html`, which escapes it, so users' words never become markup.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from importlib.resources import files
from typing import NamedTuple

from warcouncil.reports.blocks.palette import css_variables
from warcouncil.text import Html, as_markdown, joined, plain, with_directions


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
    """Blocks under a title, which are shown only on request wherever they can be folded away."""

    title: str
    blocks: Sequence["Block"]


class Piece(ABC):
    """A block that is drawn, such as a bar or a card. Where nothing can be drawn, it is said in simpler blocks."""

    @abstractmethod
    def html(self) -> Html:
        """The drawing."""

    @abstractmethod
    def in_words(self) -> Sequence["Block"]:
        """The same facts as simpler blocks, for Markdown, plain text and the terminal."""


Block = Heading | Text | Bullets | DataTable | Folded | Piece
_SHEETS = "document.css", "pieces.css", "odds.css", "bars.css"
STYLE = css_variables() + "".join((files("warcouncil.reports.blocks") / name).read_text("utf-8") for name in _SHEETS)


def to_html(blocks: Iterable[Block], *, intervals: bool = True, html_id: str = "") -> Html:
    """The blocks as HTML for `STYLE`, with their intervals shown or hidden."""
    classes = "wc" if intervals else "wc no-intervals"
    id_attribute = Html(' id="{}"').format(html_id) if html_id else ""
    return Html('<div class="{}"{}>{}</div>').format(classes, id_attribute, inner_html(blocks))


def inner_html(blocks: Iterable[Block]) -> Html:
    """The blocks as HTML with nothing around them, for a piece that holds other blocks."""
    return with_directions(joined(map(_html, blocks)))


def _cell(cell: str | DataCell) -> Html:
    if isinstance(cell, DataCell):
        return Html('{} <small class="{}">{}</small>').format(
            cell.main, "interval" if cell.is_interval else "", cell.small
        )
    return Html("<bdi>{}</bdi>").format(cell)


def _table_html(table: DataTable) -> Html:
    heading, corner = Html('<th scope="col">{}</th>'), Html("<td></td>")
    row = Html('<tr><th scope="row">{}</th><td>{}</td></tr>')
    head = joined(heading.format(_cell(text)) if text else corner for text in table.headings)
    body = joined(row.format(_cell(first), Html("</td><td>").join(map(_cell, rest))) for first, *rest in table.rows)
    return Html(
        '<div class="scroll" tabindex="0"><table class="{kind}">'
        "<thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>"
    ).format(kind="words" if table.words else "", head=head, body=body)


def _html(block: Block) -> Html:
    match block:
        case Heading(text, level):
            return Html("<h{level}><bdi>{text}</bdi></h{level}>").format(level=level, text=text)
        case Text(text, style, about_intervals):
            more = Html('<span class="interval"> {}</span>').format(about_intervals) if about_intervals else ""
            return Html('<p class="{}">{}{}</p>').format(style, text, more)
        case Bullets(lines):
            return Html("<ul>{}</ul>").format(joined(map(Html("<li>{}</li>").format, lines)))
        case Folded(title, blocks):
            return Html("<details><summary>{}</summary>{}</details>").format(title, inner_html(blocks))
        case DataTable():
            return _table_html(block)
        case Piece():
            return block.html()


def to_page(title: str, blocks: Iterable[Block], more_style: str = "") -> str:
    """A printable page that needs no other file and may load none. `more_style` is CSS of its own."""
    page = Html(
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">"
        '<title>{title}</title><style>{style}</style></head><body class="wc-page"><main>{body}</main></body></html>\n'
    )
    return str(page.format(title=title, style=Html(STYLE + more_style), body=to_html([Heading(title, 1), *blocks])))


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
