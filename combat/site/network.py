"""Where the server listens, and the addresses by which phones can reach it."""

import errno
import re
import socket
from ipaddress import IPv4Address
from urllib.parse import SplitResult, urlsplit

import ifaddr
from django.core.exceptions import ImproperlyConfigured

LOOPBACK = "127.0.0.1"
EVERY_INTERFACE = "0.0.0.0"  # noqa: S104
# Containers, virtual machines and VPNs have addresses that a phone on the Wi-Fi cannot reach.
_VIRTUAL = re.compile(
    r"^(br-|bridge|docker|feth|ipsec|lxc|lxd|podman|ppp|tap|tun|utun|vbox|veth|virbr|vm|wg|zt)"
    r"|hamachi|nordlynx|tailscale|tunnel|virtual|vpn|wireguard|zerotier"
)
_WIRELESS = re.compile(r"^wl|wi-?fi|wireless|802\.11")
_POINT_TO_POINT = 30  # A prefix of this length or more leaves no room for a router and phones.


def public_address(url: str) -> SplitResult:
    if not re.fullmatch(r"https://[a-z0-9.-]+(:\d+)?/?", url.lower()):
        raise ImproperlyConfigured(
            "ROUNDKEEPER_URL must be an https address with no path, such as https://rpg.example.org."
        )
    return urlsplit(url.lower())


def listen(host: str, port: int) -> socket.socket:
    # macOS and Windows would let one server have every interface while another has loopback.
    if port and host in (LOOPBACK, EVERY_INTERFACE) and _answers(port):
        raise OSError(errno.EADDRINUSE, "Address already in use")
    listener = socket.create_server((host, port))
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _answers(port: int) -> bool:
    with socket.socket() as probe:
        probe.settimeout(0.2)  # Windows takes two seconds to say that nobody is there.
        return probe.connect_ex((LOOPBACK, port)) == 0


def lan_addresses() -> list[str]:
    """This machine's addresses, the likeliest to be its home network's first."""
    ranked = []
    for adapter in ifaddr.get_adapters():
        for ip in (each for each in adapter.ips if each.is_IPv4):
            address = IPv4Address(ip.ip)
            if address.is_loopback or address.is_link_local:
                continue
            # Windows has two names for an adapter: its maker's and its user's.
            name = f"{adapter.nice_name} {ip.nice_name}".lower()
            virtual = bool(_VIRTUAL.search(name)) or ip.network_prefix >= _POINT_TO_POINT
            homely = str(address).startswith("192.168.")
            doubts = (virtual, not _WIRELESS.search(name), not address.is_private, not homely)
            ranked.append((doubts, str(address)))
    return [address for _, address in sorted(ranked)]
