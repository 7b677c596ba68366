"""Which of this computer's addresses the QR codes get."""

import ifaddr
import pytest

from web.serving import pairing

WINDOWS_WIFI = "Intel(R) Wi-Fi 6 AX201 160MHz"


def addresses(monkeypatch, adapters):
    fakes = [ifaddr.Adapter(name, name, [ifaddr.IP(address, 24, name)]) for name, address in adapters.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: fakes)
    return pairing.own_addresses()


@pytest.mark.parametrize(
    ("others", "name", "wifi"),
    [
        ({"VirtualBox Host-Only Ethernet Adapter": "192.168.56.1"}, WINDOWS_WIFI, "10.0.0.5"),
        ({"vboxnet0": "192.168.56.1"}, "en0", "192.168.86.20"),
        ({"virbr0": "192.168.122.1"}, "wlp3s0", "192.168.2.7"),
        ({"tailscale0": "100.101.1.2", "docker0": "172.17.0.1"}, "wlan0", "172.20.10.2"),
        ({"Hyper-V Virtual Ethernet Adapter": "192.168.0.1"}, WINDOWS_WIFI, "172.16.4.9"),
    ],
)
def test_wifi_comes_before_virtual_adapters_which_are_still_offered(monkeypatch, others, name, wifi):
    found = addresses(monkeypatch, others | {name: wifi, "lo": "127.0.0.1"})

    assert (found[0], set(found[1:])) == (wifi, set(others.values()))


def test_wifi_comes_before_an_adapter_whose_name_says_nothing(monkeypatch):
    assert addresses(monkeypatch, {"eth1": "192.168.0.2", "wlan0": "10.0.0.5"})[0] == "10.0.0.5"


def test_a_vpn_does_not_come_before_a_cable(monkeypatch):
    assert addresses(monkeypatch, {"utun4": "10.8.0.2", "en5": "172.20.10.2"})[0] == "172.20.10.2"


def test_with_no_network_it_is_loopback(monkeypatch):
    assert addresses(monkeypatch, {"lo": "127.0.0.1", "en0": "169.254.3.4"}) == ["127.0.0.1"]
