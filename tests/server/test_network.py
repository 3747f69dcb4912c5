"""Which address the players' link carries. The machine's interfaces are stood in for."""

import ifaddr
import pytest

from warcouncil.errors import WarCouncilError
from warcouncil.server.store.limits import sender
from warcouncil.server.store.network import own_addresses, players_addresses, public_address

LOCAL = "http://localhost:8501/council/"
LOOPBACK = {"lo": ["127.0.0.1"]}
LAPTOP = LOOPBACK | {
    "docker0": ["172.17.0.1"],
    "eth0": ["169.254.3.3", ("fe80::1", 0, 2)],
    "corp0": ["10.8.0.2"],
    "wlan0": ["192.168.1.20"],
}


def plug_in(monkeypatch, interfaces):
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name) for ip in ips]) for name, ips in interfaces.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)


@pytest.mark.parametrize(
    ("interfaces", "browsed", "listening", "hosts"),
    [
        (LAPTOP, LOCAL, "0.0.0.0", ["192.168.1.20", "10.8.0.2", "172.17.0.1"]),
        (LAPTOP, "http://0.0.0.0:8501/council/", "10.8.0.2", ["10.8.0.2"]),
        (LAPTOP, "http://[::1]:8501/council/", "fd00::5", ["[fd00::5]"]),
        (LAPTOP, "http://war.example:8501/council/", "127.0.0.1", ["war.example"]),
        (LAPTOP, LOCAL, "127.0.0.1", []),
        (LAPTOP, LOCAL, "localhost", []),
        (LOOPBACK, LOCAL, "0.0.0.0", []),
    ],
)
def test_the_link_carries_an_address_that_phones_can_reach(monkeypatch, interfaces, browsed, listening, hosts):
    plug_in(monkeypatch, interfaces)
    found = players_addresses(browsed, listening, 8501)
    assert [each.app for each in found] == ([f"http://{host}:8501/council/" for host in hosts] or [browsed])
    assert (found[0].reach == "this computer") == (not hosts)
    assert found[0].screens == found[0].app


@pytest.mark.parametrize("real", ["en0", "wlp3s0", "br0", "Intel(R) Wi-Fi 6 AX201 160MHz"])
@pytest.mark.parametrize(
    "virtual",
    [
        *("bridge100", "wg0", "utun4", "p2p-wlan0-0", "tailscale0", "ztabc123", "lxdbr0", "WireGuard Tunnel"),
        *("Microsoft Wi-Fi Direct Virtual Adapter #2", "Hyper-V Virtual Ethernet Adapter", "TAP-Windows Adapter V9"),
    ],
)
def test_the_real_network_comes_before_a_virtual_one_that_looks_more_like_home(monkeypatch, real, virtual):
    plug_in(monkeypatch, {virtual: ["192.168.0.1"], real: ["10.0.0.7"]})
    assert own_addresses() == ["10.0.0.7", "192.168.0.1"]


@pytest.mark.parametrize(
    ("host", "reach"),
    [
        *(("war.example.org", "anywhere"), ("192.168.1.20:8501", "this network"), ("den.local", "this network")),
        *(("den:8501", "this network"), ("100.64.0.9", "this network"), ("app.localhost", "this computer")),
    ],
)
def test_an_address_says_from_where_it_opens(host, reach):
    assert players_addresses(f"http://{host}/", "127.0.0.1", 8501)[0].reach == reach


@pytest.mark.parametrize("stated", ["", "https://war.example", "https://war.example/~/+/"])
@pytest.mark.parametrize(("browsed", "frame"), [("https://war.example/", "/~/+/"), ("https://war.example/~/+/", "")])
def test_on_community_cloud_pages_are_linked_outside_the_frame_and_screens_inside(monkeypatch, stated, browsed, frame):
    monkeypatch.setenv("WARCOUNCIL_ADDRESS", stated)
    found = players_addresses(browsed, "127.0.0.1", 8501, frame, public_address())
    assert found == [("https://war.example/", "https://war.example/~/+/", "anywhere")]


@pytest.mark.parametrize("stated", ["http://war.example:81", "war.example:81/"])
def test_the_host_can_state_the_address(monkeypatch, stated):
    monkeypatch.setenv("WARCOUNCIL_ADDRESS", stated)
    assert players_addresses(LOCAL, "127.0.0.1", 8501, "", public_address())[0].app == "http://war.example:81/"


@pytest.mark.parametrize(
    "stated", ["https://", "ftp://war.example", "war example", "https://war.example/?s=1", "[x", "[fe80]:8501"]
)
def test_a_stated_address_that_is_none_is_refused(monkeypatch, stated):
    monkeypatch.setenv("WARCOUNCIL_ADDRESS", stated)
    with pytest.raises(WarCouncilError, match="is not one that a link can begin with"):
        public_address()


@pytest.mark.parametrize("hidden", [None, "", "127.0.0.1", "10.12.0.4", "::ffff:10.12.0.4", "fd00::1", "unknown"])
def test_visitors_whose_address_is_hidden_each_have_an_allowance(hidden):
    assert sender(hidden, "one") != sender(hidden, "another")


def test_one_address_on_the_internet_has_one_allowance_however_many_devices_it_claims():
    assert sender("100.1.2.3", "one") == sender("::ffff:100.1.2.3", "another") != sender("100.1.2.4", "one")
    assert sender("2600:1:2:3::1", "one") == sender("2600:1:2:3::2", "another") != sender("2600:1:2:4::1", "one")
