"""How a player moves between their screens. Each step is in the address, so Back and a reload keep to it."""

from collections.abc import Callable, Sequence

import streamlit as st

from warcouncil.pages.kit.display import show
from warcouncil.pages.kit.session import session
from warcouncil.pages.kit.widgets import button
from warcouncil.reports.blocks.pieces import Label


def hero_picked(names: Sequence[str]) -> int | None:
    """The place among these names of the hero in the address, or None until the player has said who they are."""
    hero = session().address.hero
    return names.index(hero) if hero in names else None


def pick_hero(name: str) -> None:
    session().update(hero=name, screen="")


def screen() -> str:
    """The name of the screen that lies a tap beyond the hero's first, or "" for that one."""
    return session().address.screen


def go_to(name: str) -> None:
    session().update(screen=name)


def top_line(title: str, way_back: str = "", go_back: Callable[[], object] | None = None) -> None:
    with st.container(key="player-top", horizontal=True, wrap=False, vertical_alignment="center"):
        show(Label(title, "swords"))
        if go_back:
            button(way_back, go_back, type="tertiary")
