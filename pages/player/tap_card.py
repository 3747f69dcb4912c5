"""A card that is pressed like a button."""

from collections.abc import Callable

import streamlit as st

from warcouncil.pages.kit.display import show
from warcouncil.pages.kit.widgets import button
from warcouncil.reports.blocks.pieces import Card
from warcouncil.text import as_markdown


def tap_card(card: Card, label: str, action: Callable[[], object], name: str) -> None:
    """Draws the card under a clear button of its size, which keyboards and screen readers know by `label`."""
    if card.chosen:
        label += " (chosen)"
    with st.container(key=f"tap-{name}", gap=None):
        show(card)
        button(as_markdown(label), action, f"tap {name}", width="stretch")
