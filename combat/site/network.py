"""Where the server listens, and the addresses by which phones can reach it."""

import re
import socket
from ipaddress import IPv4Address
from urllib.parse import SplitResult, urlsplit

import ifaddr
from django.core.exceptions import ImproperlyConfigured

LOOPBACK = "127.0.0.1"
EVERY_INTERFACE = "0.0.0.0"  # noqa: S104
# Containers, virtual machines and VPNs have addresses that a phone on the Wi-Fi cannot reach.
_VIRTUAL = (
    "br-",
    "bridge",
    "docker",
    "tailscale",
    "tun",
    "utun",
    "vbox",
    "veth",
    "virbr",
    "vm",
    "wg",
)


def public_address(url: str) -> SplitResult:
    if not re.fullmatch(r"https://[a-z0-9.-]+(:\d+)?/?", url.lower()):
        raise ImproperlyConfigured(
            "ROUNDKEEPER_URL must be an https address with no path, such as https://rpg.example.org."
        )
    return urlsplit(url.lower())


def listen(host: str, port: int) -> socket.socket:
    listener = socket.create_server((host, port))
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def lan_addresses() -> list[str]:
    """This machine's addresses, the likeliest to be its home network's first."""
    ranked = []
    for adapter in ifaddr.get_adapters():
        name = adapter.nice_name.lower()
        virtual = name.startswith(_VIRTUAL) or "virtual" in name
        for address in (IPv4Address(each.ip) for each in adapter.ips if each.is_IPv4):
            if not (address.is_loopback or address.is_link_local):
                homely = str(address).startswith("192.168.")
                ranked.append((virtual, not address.is_private, not homely, str(address)))
    return [address for *_, address in sorted(ranked)]
