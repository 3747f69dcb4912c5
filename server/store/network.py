"""The address at which other devices can reach this server. It is found without contacting anything."""

import os
import re
from ipaddress import ip_address
from typing import Literal, NamedTuple
from urllib.parse import urlsplit

import ifaddr

from warcouncil.errors import WarCouncilError
from warcouncil.text import quoted

EVERY_NETWORK = ("0.0.0.0", "::", "")
PUBLIC_ADDRESS = "WARCOUNCIL_ADDRESS"  # the environment variable that states it
_FRAMED = "~/+/"  # where Streamlit Community Cloud serves the app itself, for a frame on its own page
_LOCAL_ENDINGS = (".local", ".lan", ".home", ".home.arpa", ".internal")
# Adapters that containers, virtual machines, hotspots and VPNs add, which a phone on the Wi-Fi seldom reaches.
# Linux and macOS give each a short name, and Windows a description.
_VIRTUAL = re.compile(
    r"^(ap\d|awdl|br-|bridge1\d\d|cni|docker|feth|ipsec|lx[cd]|p2p|podman|ppp|tap|u?tun|vbox|veth|virbr|vmnet|vnic|wg|zt)"
    r"|hamachi|hyper-v|nordlynx|tailscale|tunnel|virtual|vmware|vpn|wi-fi direct|wintun|wireguard|zerotier",
    re.IGNORECASE,
)

Reach = Literal["this computer", "this network", "anywhere"]


class PlayersAddress(NamedTuple):
    """Where to send other people. Both addresses end in a slash."""

    app: str  # the app's first page
    screens: str  # what goes before `join`, `screen` and any other route that is not a page of the app
    reach: Reach  # from where they open, as far as their host's name tells


def players_addresses(
    browsed: str, listening: str, port: int, frame_path: str = "", stated: str = ""
) -> list[PlayersAddress]:
    """One address or more, the likeliest first.

    `browsed` is the app's first page in the address bar, and `frame_path` the path of the frame that holds it, if any.
    `stated` is the `public_address`.
    """
    frame = _FRAMED if (frame_path or browsed).endswith(f"/{_FRAMED}") else ""
    found = [stated or browsed]
    if not stated and _reach_of_link(browsed) == "this computer":
        parts = urlsplit(browsed)
        hosts = own_addresses() if listening in EVERY_NETWORK else [listening]
        others = [host for host in hosts if _reach(host) != "this computer"]
        found = [f"{parts.scheme}://{in_a_link(host)}:{port}{parts.path}" for host in others] or found
    # Only Community Cloud's own page can wake an app that is asleep, but it may not pass other routes on.
    apps = [each.removesuffix(_FRAMED) for each in found]
    return [PlayersAddress(app, app + frame, _reach_of_link(app)) for app in apps]


def public_address() -> str:
    """The address that the host has stated, ending in a slash, or "" if none. Raises if it is not an address."""
    stated = os.environ.get(PUBLIC_ADDRESS, "").strip()
    if not stated:
        return ""
    address = stated if "://" in stated else f"http://{stated}"
    if not _can_begin_a_link(address):
        raise WarCouncilError(
            f"The public address {quoted(stated)} is not one that a link can begin with. "
            f"Give --public-address or {PUBLIC_ADDRESS} one like “https://war.example.org”."
        )
    return f"{address.rstrip('/')}/"


def _can_begin_a_link(address: str) -> bool:
    try:
        urlsplit(address)  # which refuses anything in brackets but an IPv6 address
    except ValueError:
        return False
    return bool(re.fullmatch(r"https?://([\w.-]+|\[[0-9a-f:]+\])(:\d{1,5})?(/[^\s?#]*)?", address, re.IGNORECASE))


def own_addresses() -> list[str]:
    """This machine's IPv4 addresses on its networks, with the likeliest to be the home network's first."""
    ranked = []
    for adapter in ifaddr.get_adapters():
        is_virtual = bool(_VIRTUAL.search(adapter.nice_name))
        for address in (ip_address(each.ip) for each in adapter.ips if isinstance(each.ip, str)):
            if not (address.is_loopback or address.is_link_local):
                is_usual_at_home = str(address).startswith("192.168.")
                ranked.append((is_virtual, not address.is_private, not is_usual_at_home, str(address)))
    return list(dict.fromkeys(address for *_, address in sorted(ranked)))


def in_a_link(host: str) -> str:
    """The host as a link writes it, which for an IPv6 address is in brackets."""
    return f"[{host}]" if ":" in host else host


def _reach_of_link(link: str) -> Reach:
    return _reach(urlsplit(link).hostname or "")


def _reach(host: str) -> Reach:
    try:
        address = ip_address(host)
    except ValueError:
        if host == "localhost" or host.endswith(".localhost"):
            return "this computer"
        return "this network" if "." not in host or host.endswith(_LOCAL_ENDINGS) else "anywhere"
    if address.is_loopback or address.is_unspecified:
        return "this computer"
    return "anywhere" if address.is_global else "this network"
