"""A slider for a count of troops, whose range is too wide for even steps."""

import streamlit as st

from warcouncil.pages.kit.controls import control
from warcouncil.pages.kit.session import session
from warcouncil.scenario.fields import value_at

_ROUND = [step * 10**power for power in range(4) for step in (10, 12, 15, 20, 25, 30, 40, 50, 60, 80)] + [100_000]


def round_number_slider(*path: str | int) -> None:
    """Steps through round numbers from 10 to 100,000 for the field at `path`. Its box takes any other."""
    options = sorted({*_ROUND, value_at(session().view.scenario, path)})
    control(*path, widget=st.select_slider, options=options, format_func="{:,}".format)
