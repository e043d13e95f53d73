"""The listening socket and the address to tell the players. Nothing here sends a packet."""

import errno
import os
import socket
from ipaddress import IPv4Address, IPv6Address, ip_address

import ifaddr

from narrator.common.errors import UserError, quoted

LOOPBACK = IPv4Address("127.0.0.1")
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vbox", "vmnet", "tun", "utun", "wg", "tailscale")
_WIRELESS = ("wl", "ap", "uap", "wi-fi")


def listen(host: str, port: int) -> socket.socket:
    address = _parse(host)
    if not 0 <= port <= 65535:
        raise UserError(f"the port for phones must be from 0 to 65535, not {quoted(port)}")
    family = socket.AF_INET if address.version == 4 else socket.AF_INET6
    try:
        listener = socket.create_server((str(address), port), family=family)
    except OSError as error:
        raise UserError(f"cannot serve phones at {address}, port {port}: {_why(error)}") from None
    # Connections inherit this. Without it a small frame can wait 40 ms behind the one before.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _parse(host: str) -> IPv4Address | IPv6Address:
    plain = host.strip().casefold()
    try:
        return LOOPBACK if plain == "localhost" else ip_address(plain)
    except ValueError:
        raise UserError(
            f"the host for phones must be an IP address of this machine, not {quoted(host)};"
            " 0.0.0.0 means all of them"
        ) from None


def _why(error: OSError) -> str:
    match error.errno:
        case errno.EADDRINUSE:
            return "the port is in use; choose another with --port"
        case errno.EACCES:
            return "the port is reserved; choose one above 1023 with --port"
        case errno.EADDRNOTAVAIL:
            return "this machine has no such address; leave out --host"
        case number:
            return os.strerror(number) if number else str(error)


def join_address(bound_host: str, port: int) -> str:
    bound = ip_address(bound_host)
    host = _lan_address() if bound.is_unspecified else bound
    name = f"[{host}]" if host.version == 6 else str(host)
    return f"http://{name}" if port == 80 else f"http://{name}:{port}"


def _lan_address() -> IPv4Address:
    """The address that a phone in the room most likely reaches."""
    try:
        adapters = ifaddr.get_adapters()
    except OSError:
        return LOOPBACK
    found = [
        (adapter.nice_name.casefold(), IPv4Address(each.ip))
        for adapter in adapters
        for each in adapter.ips
        if each.is_IPv4
    ]
    return min(found, key=_address_rank, default=("", LOOPBACK))[1]


def _address_rank(found: tuple[str, IPv4Address]) -> tuple[bool, ...]:
    name, address = found
    return (
        address.is_loopback,
        name.startswith(_VIRTUAL),
        address.is_link_local,
        not address.is_private,
        not name.startswith(_WIRELESS),
    )
