"""Which address the players' link carries. The machine's interfaces are stood in for."""

import ifaddr
import pytest

from warcouncil.server.store.network import addresses_for_phones

LOCAL = "http://localhost:8501/council/"
LOOPBACK = {"lo": ["127.0.0.1"]}
LAPTOP = LOOPBACK | {
    "docker0": ["172.17.0.1"],
    "eth0": ["169.254.3.3", ("fe80::1", 0, 2)],
    "corp0": ["10.8.0.2"],
    "wlan0": ["192.168.1.20"],
}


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
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name) for ip in ips]) for name, ips in interfaces.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    addresses = [f"http://{host}:8501/council/" for host in hosts]
    assert addresses_for_phones(browsed, listening, 8501) == (addresses or [browsed], bool(hosts))


@pytest.mark.parametrize("stated", ["http://war.example:81", "war.example:81/"])
def test_the_host_can_state_the_address(monkeypatch, stated):
    monkeypatch.setenv("WARCOUNCIL_ADDRESS", stated)
    assert addresses_for_phones(LOCAL, "127.0.0.1", 8501) == (["http://war.example:81/"], True)
