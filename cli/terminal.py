"""Shows results in a terminal. Everything goes to Rich as literal text, never as markup."""

import json
from collections.abc import Iterable

import rich.box
import rich.console
import rich.table
import rich.text

from warcouncil.api.result import Result, blocks_of
from warcouncil.reports.blocks.document import Block, Bullets, DataCell, DataTable, Folded, Heading, Piece, Text
from warcouncil.text import plain

_STYLES = {"lead": "bold", "note": "dim", "warning": "yellow"}


def _literal(text: str | DataCell, style: str = "") -> rich.text.Text:
    if isinstance(text, DataCell):
        cell = _literal(text.main)
        if text.small:
            cell += _literal(f"\n{text.small}", "dim")
        return cell
    return rich.text.Text(plain(text), style)


def _print(console: rich.console.Console, blocks: Iterable[Block]) -> None:
    for block in blocks:
        match block:
            case Heading(text):
                console.print()
                console.print(_literal(text, "bold underline"))
            case Text(style=style):
                console.print(_literal(str(block), _STYLES.get(style, "")))
            case Piece():
                _print(console, block.in_words())
            case Bullets(lines):
                for line in lines:
                    console.print(_literal(f"  - {line}"))
            case Folded(_, inner):
                _print(console, inner)
            case DataTable(headings, rows, words):
                table = rich.table.Table(box=rich.box.SIMPLE_HEAD, collapse_padding=True, pad_edge=False)
                for place, heading in enumerate(headings):
                    table.add_column(
                        _literal(heading), justify="left" if words or not place else "right", overflow="fold"
                    )
                for row in rows:
                    table.add_row(*map(_literal, row))
                console.print(table)


def show(title: str, result: Result, as_json: bool, *, aside: bool = False) -> None:
    """Prints the result under a title, or only its figures as JSON. An `aside` goes to standard error."""
    if as_json:
        print(json.dumps(result.to_dict(), indent=2))
    else:
        console = rich.console.Console(stderr=aside)
        console.print(_literal(title, "bold underline"))
        _print(console, blocks_of(result))
