"""`serve --lan`, with the socket, the adapters and the server all stood in for."""

import io
import socket
from unittest.mock import MagicMock

import ifaddr
import pytest
from django.core.management import call_command

from combat.site import assets, network, server
from combat.site.management.commands import serve


def adapter(name, *addresses, prefix=24):
    return ifaddr.Adapter(name, name, [ifaddr.IP(each, prefix, name) for each in addresses])


@pytest.fixture
def run(db, monkeypatch, settings):
    settings.LAN_ORIGIN, settings.ALLOWED_HOSTS = "", ["localhost"]
    bind = MagicMock()
    bind().__enter__().getsockname.return_value = ("", 8000)
    monkeypatch.setattr(network.socket, "create_server", bind)
    monkeypatch.setattr(network, "_answers", lambda port: False)
    for module, name in [
        (server, "run"),
        (assets, "collect_if_changed"),
        (serve, "call_command"),
        (serve, "connection"),
        (serve, "occupy_data_folder"),
    ]:
        monkeypatch.setattr(module, name, MagicMock())

    def run(adapters, *arguments):
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
        output = io.StringIO()
        call_command("serve", *arguments, stdout=output)
        return bind.call_args.args[0], output.getvalue()

    return run


def test_without_lan_it_listens_on_loopback(run, settings):
    address, output = run([adapter("wlan0", "192.168.1.20")])
    assert address == ("127.0.0.1", 8000)
    assert "add --lan" in output
    assert (settings.LAN_ORIGIN, settings.ALLOWED_HOSTS) == ("", ["localhost"])


def test_with_lan_it_shows_the_wifi_address_and_its_code(run, settings):
    adapters = [
        adapter("lo", "127.0.0.1", ("::1", 0, 0)),
        adapter("docker0", "172.17.0.1"),
        adapter("vboxnet0", "192.168.56.1"),
        adapter("eth0", "169.254.3.4"),
        adapter("wlan0", "10.0.0.7"),
    ]
    address, output = run(adapters, "--lan")
    assert address == ("0.0.0.0", 8000)
    assert "reach it at http://10.0.0.7:8000/" in output
    assert "█" in output
    assert settings.LAN_ORIGIN == "http://10.0.0.7:8000"
    assert set(settings.ALLOWED_HOSTS) == {"localhost", "10.0.0.7", "172.17.0.1", "192.168.56.1"}


def test_with_lan_but_no_network_it_says_so(run, settings):
    _, output = run([adapter("lo", "127.0.0.1")], "--lan")
    assert "on no network" in output
    assert settings.LAN_ORIGIN == ""


@pytest.mark.parametrize(
    ("real", "other", "prefix"),
    [
        ("Realtek PCIe GbE Family Controller", "TAP-Windows Adapter V9", 24),
        ("Realtek PCIe GbE Family Controller", "WireGuard Tunnel", 24),
        ("Realtek PCIe GbE Family Controller", "Famatech Radmin VPN Ethernet Adapter", 24),
        ("Intel(R) Wi-Fi 6 AX201 160MHz", "Microsoft Wi-Fi Direct Virtual Adapter", 24),
        ("Intel(R) Wi-Fi 6 AX201 160MHz", "An adapter that no list knows", 24),
        ("en0", "ipsec0", 24),
        ("enp3s0", "office", 32),
    ],
)
def test_the_real_network_comes_before_a_vpn(monkeypatch, real, other, prefix):
    adapters = [adapter(other, "192.168.9.2", prefix=prefix), adapter(real, "10.0.0.7")]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert network.lan_addresses() == ["10.0.0.7", "192.168.9.2"]


def test_it_will_not_listen_beside_a_server_on_loopback(monkeypatch):
    with socket.create_server((network.LOOPBACK, 0)) as first:
        monkeypatch.setattr(socket, "create_server", MagicMock())  # As lenient as macOS.
        with pytest.raises(OSError, match="in use"):
            network.listen(network.EVERY_INTERFACE, first.getsockname()[1])
