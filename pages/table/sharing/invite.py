"""Invite the table: the links and the QR code, who has a seat, and following what the players do."""

from dataclasses import replace
from functools import partial

import streamlit as st

from warcouncil.pages.frame.reach import pick_network, players_address
from warcouncil.pages.kit.browser import component, copy_button
from warcouncil.pages.kit.display import card, note, qr_code, show
from warcouncil.pages.kit.session import session
from warcouncil.pages.kit.state import State
from warcouncil.pages.kit.widgets import button, widget_key
from warcouncil.pages.table.game import TablePage, put_on_screen
from warcouncil.pages.table.rulings.panel import is_ruling
from warcouncil.pages.table.sharing import link as sharing
from warcouncil.reports.blocks.document import Block, Text
from warcouncil.reports.blocks.pieces import Headline, Label, Line, Span
from warcouncil.server.store.keys import in_groups
from warcouncil.server.store.refusals import UnavailableError
from warcouncil.server.store.state import SharedTable
from warcouncil.server.store.tables import shared_tables
from warcouncil.text import as_markdown

_WATCH = component("table/sharing/watch_table.js")
_REPLACE, _DELETE = "Replace the links", "Delete the shared table"
_ASKING = State("", "step")  # the label of the button that waits for a yes
_ONLY_HERE = (
    "Phones cannot open this yet, as War Council listens only on this machine. To open it to your home network, "
    "stop it with Ctrl-C, start it as below, and reload this page. The table is kept."
)
_SEEN_DICE = "These are the dice of a previewed battle, so a player who has a link to it can look ahead."


def follow_shared_table(table: TablePage) -> TablePage:
    """Returns `table` with `shared` filled in, and watches for changes. If a player has moved, it reruns the page."""
    current, shared = session(), None
    watching: dict[str, object] = {}
    try:
        shared = sharing.sync_with_table(table.game)
    except UnavailableError as error:
        show(Text(f"{error} The players' screens are out of touch. If you move now, you play on alone.", "warning"))
        watching = {"revision": None}
    if shared:
        if shared.token != current.address.table:
            put_on_screen(shared.game, shared.token, keeping_forms=is_ruling(table))
            st.rerun()
        watching = {"revision": shared.revision, "code": shared.screen_code}
    if why := sharing.why_alone():
        show(Text(f"{why} You are playing on alone, with the whole battle. The players see none of it.", "warning"))

    def wake() -> None:
        current.woken_by_script = True

    if watching:
        with st.container(key="watch-table"):
            _WATCH(key="watching", data=watching, on_changed_change=wake)
    return replace(table, shared=shared)


def invite_card(table: TablePage) -> None:
    """For the side column: the button that invites the players or, once they are invited, who is ready."""
    if not (shared_tables().is_on or sharing.gm_key()):
        return
    with card("invite", gap="xsmall"):
        if _ASKING.get():
            _ask_first(_ASKING.get())
        elif table.shared:
            button("Show the link", partial(_show_invitation, True), icon=":material/qr_code_2:", width="stretch")
            _seats_and_links(table.shared)
            _seats(table, table.shared)  # last, so that a player who joins moves no button
        else:
            _offer_to_invite(table)


def invitation(table: TablePage) -> None:
    """Shows how to join in place of the battle, so that the players can look at the screen and see no secret."""
    with st.container(key="invitation", gap="small"):
        if table.shared:
            _how_to_join(table, table.shared)
        elif session().library.storage.loaded:
            show(Headline("This battle is not shared just now", "Nothing on this page is secret."))
        else:  # the table's key is in My battles
            note("Opening the invitation…")
        button("Back to the battle", partial(_show_invitation, False), type="primary", width="stretch")


def _how_to_join(table: TablePage, shared: SharedTable) -> None:
    players = players_address()
    show(Headline("Scan this, and pick your hero", "No app and no account. Nothing on this page is secret."))
    if players.reach == "this computer":
        show(Text(_ONLY_HERE, "warning"))
        st.code('warcouncil --host 0.0.0.0\nmake run ARGS="--host 0.0.0.0"  # or this, in a checkout', None)
    elif players.reach == "this network":
        note("Phones must be on the same Wi-Fi as War Council.")
    pick_network("invitation")
    base = players.screens
    join, screen = f"{base}join?r={shared.join_code}", f"{base}screen?r={shared.screen_code}"
    code, links = st.columns(2, gap="medium")
    with code:
        qr_code(join, "A QR code of the link to join")
    with links, st.container(gap="xsmall"):
        _link("For the players", join, "Copy the link to join")
        note(f"Or open {base}join, and type the code {in_groups(shared.join_code)}")
        _link("For a television or a stream, which only watches", screen, "Copy the big screen's link")
        _seats(replace(table, for_players=True), shared)


def _show_invitation(yes: bool) -> None:
    session().update(invitation=yes)


def _link(heading: str, link: str, label: str) -> None:
    show(Label(heading))
    st.code(link, language=None, wrap_lines=True)
    copy_button(label, link, stretch=True)


def _offer_to_invite(table: TablePage) -> None:
    def invite() -> None:
        sharing.invite(table.game)
        _show_invitation(True)

    was_shared = bool(sharing.gm_key())
    label = "Invite again" if was_shared else "Invite the table"
    button(label, invite, icon=":material/qr_code_2:", width="stretch", disabled=not session().keeper.entry)
    if was_shared:
        button(_DELETE, partial(_ASKING.set, _DELETE), type="tertiary")
    elif table.game.seed == session().address.seed and not table.view.own_dice:
        show(Text(_SEEN_DICE, "warning"))
    else:
        note("The players give their own orders, on their phones.")


def _seats(table: TablePage, shared: SharedTable) -> None:
    lines: list[Block] = [
        Line([Span(hero.name), table.seat_of(place)])
        for place, hero in enumerate(table.view.scenario.heroes)
        if hero.name in shared.seats
    ]
    nobody = Text("Nobody has joined yet.", "note")
    show(Label("On their phones", "smartphone"), *(lines or [nobody]))


def _seats_and_links(shared: SharedTable) -> None:
    tables, key = shared_tables(), sharing.gm_key()
    with st.popover("Seats and links", type="tertiary", key=widget_key("seats and links")), st.container(gap="xsmall"):
        for hero in shared.seats:
            label = f"Free {as_markdown(hero)}'s seat"
            button(label, partial(tables.free_seat, key, hero), f"free {hero}", width="stretch")
        for label in (_REPLACE, _DELETE):
            button(label, partial(_ASKING.set, label), width="stretch")


def _replace_links() -> None:
    shared_tables().replace_links(sharing.gm_key())
    _show_invitation(True)
    session().notices.append("The old links are closed. Players who open the new one still have their seats.")


def _ask_first(label: str) -> None:
    """Says what the button with this label would cost, as that cannot be undone, and asks whether to go ahead."""
    cost, yes, action = {
        _REPLACE: ("Every phone and the big screen stop until they open the new ones.", "replace them", _replace_links),
        _DELETE: ("The links will close and the seats be freed. The battle stays.", "delete it", sharing.stop_sharing),
    }[label]

    def go_ahead() -> None:
        _ASKING.clear()
        action()

    show(Text(f"{label}? {cost}", "warning"))
    button("No, keep things as they are", _ASKING.clear, type="primary", width="stretch")
    button(f"Yes, {yes}", go_ahead, width="stretch")
