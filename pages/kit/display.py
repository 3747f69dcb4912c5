"""Puts words, tables and figures on a page. Users' text goes through here, and never into Markdown."""

import re
from collections.abc import Callable

import streamlit as st

from warcouncil.figures.readout import as_table, words
from warcouncil.figures.theme import Figure
from warcouncil.pages.kit.session import session
from warcouncil.reports.document import Block, Folded, Heading, Text, to_html
from warcouncil.text import as_markdown


def show(*blocks: Block) -> None:
    if blocks:
        st.html(to_html(blocks))


def note(text: str) -> None:
    show(Text(text, "note"))


def problem(text: str) -> None:
    st.error(as_markdown(text))


def draw(figure: Figure) -> None:
    """A chart, under a heading that can wrap, and with its numbers one click away."""
    title, numbers = words(figure.layout.title.text), as_table(figure)
    figure.update_layout(title_text="", margin_t=10, height=figure.layout.height - 50)
    with st.container(gap="xxsmall"):
        show(Heading(title))
        st.plotly_chart(figure, config={"displayModeBar": False}, alt=title, key=f"chart-{title}")
        show(Folded("The numbers", [numbers]))


def draw_pair(first: Figure, second: Figure) -> None:
    for column, figure in zip(st.columns(2, gap="medium"), (first, second), strict=True):
        with column:
            draw(figure)


def link_to(page: str, label: str) -> None:
    st.page_link(session().pages[page], label=label, icon=":material/arrow_forward:", query_params=session().view.query)


def download(label: str, content: Callable[[], str | bytes], title: str, ending: str, help: str | None = None) -> None:
    """The content is made only when the button is pressed."""
    stem = re.sub(r"\W+", "-", title.lower()).strip("-")[:60] or "war-council"
    st.download_button(label, content, stem + ending, help=help, on_click="ignore", icon=":material/download:")
