"""The app's address in this browser, and the one to give to other people."""

from urllib.parse import urljoin

import streamlit as st

from warcouncil.errors import WarCouncilError
from warcouncil.files.links.addresses import LOCAL
from warcouncil.pages.kit.browser import component
from warcouncil.pages.kit.display import show
from warcouncil.pages.kit.session import session
from warcouncil.pages.kit.state import State
from warcouncil.pages.kit.widgets import choose
from warcouncil.reports.blocks.document import Text
from warcouncil.server.store.keys import new_key
from warcouncil.server.store.limits import sender
from warcouncil.server.store.network import PlayersAddress, players_addresses, public_address

_ASK_FOR_PATH = component("frame/frame_path.js")
_FRAME_PATH = "frame path"  # in `st.session_state`, because a component's callback cannot reach a `State`
_VISIT: State[str] = State()  # tells this tab from others, where the host hides their addresses
_NETWORK = State("")  # on a machine with several addresses, the one that the GM has picked


def learn_frame_path() -> None:
    """Runs frame_path.js, which answers only if a host has put the app in a frame."""
    current = session()

    def hear() -> None:
        if path := st.session_state["frame"].get("path"):
            st.session_state[_FRAME_PATH] = str(path)
        current.woken_by_script = True

    _ASK_FOR_PATH(key="frame", data={"known": _FRAME_PATH in st.session_state}, on_path_change=hear)


def app_address() -> str:
    """The app's first page as this browser reaches it, ending in a slash. Behind a proxy only the browser knows."""
    url = (st.context.url or LOCAL).rstrip("/")
    base_path = st.get_option("server.baseUrlPath").strip("/")
    if base_path:  # Streamlit's `url` loses the end of a base path that looks like a page's name
        return urljoin(url, f"/{base_path}/")
    return url.removesuffix(f"/{session().page}") + "/"


def visitor() -> str:
    """Who this is, to a `RateLimit`."""
    return sender(st.context.ip_address, _VISIT.setdefault(new_key()))


def players_address() -> PlayersAddress:
    """The address for every link that is sent to someone else, and from where it opens."""
    addresses = _addresses()
    return next((each for each in addresses if each.app == _NETWORK.get()), addresses[0])


def home_address() -> str:
    """Where a GM who runs the app on their own computer opens it, if this browser has come by the players' address.

    A browser keeps My battles by address, so that is where their battles are. Anywhere else this is "".
    """
    players = players_address()
    is_from_home = players.reach == "this network" or _stated_address()
    if players.app != app_address() or players.reach == "this computer" or not is_from_home:
        return ""
    return f"http://127.0.0.1:{st.get_option('server.port')}/{st.get_option('server.baseUrlPath').strip('/')}"


def pick_network(where: str) -> None:
    """Lets the GM choose among this machine's addresses, if it has several. `where` tells two such boxes apart."""
    try:
        public_address()
    except WarCouncilError as mistake:
        show(Text(f"{mistake} Until then, the links do without it.", "warning"))
    addresses = {each.app: each.app for each in _addresses()}
    if len(addresses) > 1:
        hint = "This machine is on several networks. If phones cannot open the link, try another."
        label, chosen = "This machine's address", players_address().app
        choose(f"network {where}", _NETWORK.set, label, addresses, chosen, st.selectbox, help=hint, filter_mode=None)


def _addresses() -> list[PlayersAddress]:
    listening, port = st.get_option("server.address") or "", st.get_option("server.port")
    return players_addresses(app_address(), listening, port, st.session_state.get(_FRAME_PATH, ""), _stated_address())


def _stated_address() -> str:
    """The `public_address`, or "" if it is mistyped. `pick_network` tells the GM of that."""
    try:
        return public_address()
    except WarCouncilError:
        return ""
