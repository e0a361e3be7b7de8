"""This computer's addresses, and which of a host's are worth calling from here."""

import socket
import struct
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address
from typing import NamedTuple

import ifaddr

LOOPBACK = "127.0.0.1"
# What VirtualBox, Docker and libvirt give themselves, on every computer alike.
VIRTUAL = {"192.168.56.1", "172.17.0.1", "192.168.122.1"}
# Set aside for documentation, so only a default route leads to them.
_FAR_AWAY = ("203.0.113.1", "2001:db8::1")
_SIOCGIFFLAGS, _IFF_RUNNING = 0x8913, 0x40


class LocalAddress(NamedTuple):
    ip: IPv4Address | IPv6Address
    zone: int  # the adapter's number for an IPv6 link-local address, and 0 for any other
    adapter: str


def family_of(address: str) -> socket.AddressFamily:
    return socket.AF_INET6 if ":" in address else socket.AF_INET


def _assigned() -> Iterator[LocalAddress]:
    for adapter in ifaddr.get_adapters():
        for each in adapter.ips:
            address, _, zone = (each.ip, 0, 0) if isinstance(each.ip, str) else each.ip
            yield LocalAddress(ip_address(address), zone, adapter.name)


def _is_usable(local: LocalAddress) -> bool:
    """An address stays listed while its cable is out, and is listed before it can be bound."""
    address = str(local.ip)
    try:
        with socket.socket(family_of(address), socket.SOCK_DGRAM) as probe:
            probe.bind((address, 0, 0, local.zone) if local.zone else (address, 0))
            if sys.platform == "linux":
                import fcntl

                request = struct.pack("40s", local.adapter.encode())
                (flags,) = struct.unpack_from("H", fcntl.ioctl(probe, _SIOCGIFFLAGS, request), 16)
                return bool(flags & _IFF_RUNNING)
    except OSError:
        return False
    return True


def on_networks() -> list[LocalAddress]:
    assigned = list(_assigned())
    inward = {each.adapter for each in assigned if each.ip.is_loopback}
    return [each for each in assigned if each.adapter not in inward and _is_usable(each)]


def _of_default_routes() -> Iterator[str]:
    for target in _FAR_AWAY:
        with suppress(OSError), socket.socket(family_of(target), socket.SOCK_DGRAM) as probe:
            probe.connect((target, 9))  # sends nothing: the system only chooses a route
            yield probe.getsockname()[0]


def own_addresses() -> list[str]:
    """Those that a guest is likeliest to reach come first. There are none without a network."""
    usable, default = on_networks(), set(_of_default_routes())
    virtual = {each.adapter for each in usable if str(each.ip) in VIRTUAL}

    def rank(local: LocalAddress) -> tuple[bool, bool, bool, int]:
        ip = local.ip
        return str(ip) not in default, local.adapter in virtual, ip.is_link_local, ip.version

    return list(dict.fromkeys(str(each.ip) for each in sorted(usable, key=rank)))


def is_own(address: str) -> bool:
    return any(str(each.ip) == address for each in _assigned())


def worth_calling(announced: Sequence[str]) -> list[str]:
    """The nearest first. One that this computer has too counts only if the host is here."""
    own = [each.ip for each in _assigned()]
    theirs = [ip_address(each) for each in announced]
    foreign = [ip for ip in theirs if ip not in own and not ip.is_loopback]

    def rank(ip: IPv4Address | IPv6Address) -> tuple[bool, int, int]:
        apart = (int(ip) ^ int(each) for each in own if each.version == ip.version)
        return ip.is_link_local, ip.version, min(apart, default=1 << 128)

    return [str(ip) for ip in sorted(foreign or theirs, key=rank)]


def is_link_local_ipv6(address: str) -> bool:
    with suppress(ValueError):
        return IPv6Address(address).is_link_local
    return False


def on_every_link(address: str) -> list[str]:
    """A link-local address does not say which adapter leads to it, so each has to be tried."""
    if not is_link_local_ipv6(address):
        return [address]
    zones = dict.fromkeys(each.zone for each in on_networks() if each.zone)
    return [f"{address}%{zone}" for zone in zones]


def with_own_zone(address: str) -> str:
    """A link-local address of this computer can be bound only with its adapter named."""
    if "%" in address or not is_link_local_ipv6(address):
        return address
    zones = (each.zone for each in _assigned() if each.ip == ip_address(address))
    return f"{address}%{next(zones, 0)}"
