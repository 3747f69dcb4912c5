"""The address at which other devices can reach this server. It is found without contacting anything."""

import os
from ipaddress import ip_address
from typing import NamedTuple
from urllib.parse import urlsplit

import ifaddr

EVERY_NETWORK = ("0.0.0.0", "::", "")
# Interfaces that containers, virtual machines and VPNs add, which a phone on the Wi-Fi seldom reaches.
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vmware", "virtualbox", "vbox", "hyper-v", "tun", "utun", "wg")


class ServerAddresses(NamedTuple):
    """Addresses of the app's first page, each ending in a slash, with the likeliest first."""

    addresses: list[str]
    is_open: bool  # other devices can reach them


def own_addresses() -> list[str]:
    """This machine's IPv4 addresses on its networks, with the likeliest to be the home network's first."""
    ranked = []
    for adapter in ifaddr.get_adapters():
        is_virtual = adapter.nice_name.lower().startswith(_VIRTUAL)
        for address in (ip_address(each.ip) for each in adapter.ips if isinstance(each.ip, str)):
            if not (address.is_loopback or address.is_link_local):
                is_usual_at_home = str(address).startswith("192.168.")
                ranked.append((is_virtual, not address.is_private, not is_usual_at_home, str(address)))
    return list(dict.fromkeys(address for *_, address in sorted(ranked)))


def addresses_for_phones(browsed: str, listening: str, port: int) -> ServerAddresses:
    """Where to send phones, given the app's address in the GM's browser and where the server is `listening`."""
    if stated := os.environ.get("WARCOUNCIL_ADDRESS", "").strip():
        return ServerAddresses(
            [f"{stated.rstrip('/')}/" if "://" in stated else f"http://{stated.rstrip('/')}/"], is_open=True
        )
    parts = urlsplit(browsed)
    if not _is_only_here(parts.hostname or ""):
        return ServerAddresses([browsed], is_open=True)
    hosts = own_addresses() if listening in EVERY_NETWORK else [listening]
    others = [f"{parts.scheme}://{in_a_link(host)}:{port}{parts.path}" for host in hosts if not _is_only_here(host)]
    return ServerAddresses(others or [browsed], is_open=bool(others))


def in_a_link(host: str) -> str:
    """The host as a link writes it, which for an IPv6 address is in brackets."""
    return f"[{host}]" if ":" in host else host


def _is_only_here(host: str) -> bool:
    try:
        address = ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified
