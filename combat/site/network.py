"""Where the server listens, and the addresses by which phones can reach it."""

import socket
from ipaddress import IPv4Address

import ifaddr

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


def listen(port: int, lan: bool) -> socket.socket:
    listener = socket.create_server((EVERY_INTERFACE if lan else LOOPBACK, port))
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
