"""The one switch for the intervals of sampled figures."""

import streamlit as st

from warcouncil.pages.kit.display import INTERVALS
from warcouncil.pages.kit.widgets import ask


def intervals_switch() -> None:
    """Draws the switch, at most once on a page. Its setting holds on every page."""
    ask(
        INTERVALS,
        st.toggle,
        "Show intervals",
        False,
        help="Under each sampled figure, the range that holds the true one 19 times in 20.",
    )
