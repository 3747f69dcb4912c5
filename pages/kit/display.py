"""Puts words, tables and figures on a page. Users' text goes through here, and never into Markdown."""

import re
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

import segno
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from warcouncil.figures.readout import as_table, words
from warcouncil.figures.theme import Figure, dark_page_css
from warcouncil.pages.kit.markup import script, style_sheet
from warcouncil.pages.kit.session import session
from warcouncil.pages.kit.state import State
from warcouncil.reports.blocks.document import STYLE, Block, Folded, Heading, Text, to_html
from warcouncil.text import Html, as_markdown

INTERVALS = State(False)  # whether sampled figures are shown with their intervals
EVERY_PAGE = "kit/style.css", "kit/kit.css", "frame/header.css"


@cache
def _styles(sheets: tuple[str, ...]) -> str:
    own = "".join(style_sheet(sheet) for sheet in (*EVERY_PAGE, *sheets))
    rules = f"{STYLE}{dark_page_css()}{own}".replace("\n", " ")  # Streamlit dedents the text at every run
    return f'<div id="wc-styles"><style>{rules}</style><script>{script("kit/scheme.js")}</script></div>'


def load_styles(sheets: tuple[str, ...]) -> None:
    """Gives the page the rules that all pages share, and then those of these files under `pages/`.

    A page gets only those that it names, because every `:has()` rule slows every redraw.
    """
    st.html(_styles(sheets), unsafe_allow_javascript=True)


def card(name: str, **options: Any) -> DeltaGenerator:
    """A container for widgets that looks like a `Card`. Its CSS class is `st-key-card-NAME`."""
    return st.container(key=f"card-{name}", border=True, **options)


def show(*blocks: Block) -> None:
    """Draws the blocks, if there are any."""
    if blocks:
        element_of(blocks)


def element_of(blocks: Sequence[Block], slot_id: str = "") -> DeltaGenerator:
    """Draws the blocks as one element, and gives it. With a `slot_id`, the browser can later put others in it."""
    return st.html(to_html(blocks, intervals=INTERVALS.get(), html_id=slot_id))


def note(text: str) -> None:
    show(Text(text, "note"))


def problem(text: str) -> None:
    st.error(as_markdown(text))


def qr_code(link: str, alt: str) -> None:
    picture = segno.make_qr(link).svg_data_uri(scale=8, light="white")  # dark on light, as cameras expect
    st.html(Html('<img class="qr" alt="{}" src="{}">').format(alt, picture))


def draw(figure: Figure, *, heading: bool = True) -> None:
    """A chart, with its title as a heading that can wrap, and with its numbers one click away."""
    title, numbers = words(figure.layout.title.text), as_table(figure)
    figure.update_layout(title_text="", margin_t=10, height=figure.layout.height - 50)
    with st.container(gap="xxsmall"):
        if heading:
            show(Heading(title))
        st.plotly_chart(figure, theme=None, config={"displayModeBar": False}, alt=title, key=f"chart-{title}")
        show(Folded("The numbers", [numbers]))


def draw_pair(first: Figure, second: Figure) -> None:
    for column, figure in zip(st.columns(2, gap="medium"), (first, second), strict=True):
        with column:
            draw(figure)


def link_to(page: str, label: str) -> None:
    st.page_link(
        session().pages[page], label=label, icon=":material/arrow_forward:", query_params=session().address.query
    )


def download(
    label: str, content: Callable[[], str | bytes], title: str, ending: str, help: str | None = None, **options: Any
) -> None:
    """A button that saves `content()` in a file named for `title`. It is called only when the button is pressed."""
    stem = re.sub(r"\W+", "-", title.lower()).strip("-")[:60] or "war-council"
    st.download_button(
        label, content, stem + ending, help=help, on_click="ignore", icon=":material/download:", **options
    )
