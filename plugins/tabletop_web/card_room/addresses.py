"""The address by which friends can reach the card room."""

from __future__ import annotations

import ipaddress
import socket

from starlette.requests import Request

from tabletop_web.server import site_of


def own_site(host: str, listener: socket.socket) -> str:
    """Where it listens on every address, this is the one that the local network knows."""
    bound, port = listener.getsockname()[:2]
    if ipaddress.ip_address(bound).is_unspecified:
        host = _local_address(listener.family)
    return site_of(host, port)


def site_for_friends(request: Request, own: str) -> str:
    """The one that the visitor came by, unless that works only on the server's own computer."""
    site = f"{request.url.scheme}://{request.url.netloc}"
    return own if is_loopback(site) and not is_loopback(own) else site


def is_loopback(site: str) -> bool:
    host = site.partition("//")[2]
    return host.startswith(("127.", "[::1]", "0.0.0.0")) or host.partition(":")[0] == "localhost"


def _local_address(family: socket.AddressFamily) -> str:
    """Connecting a datagram socket only looks up the route. Nothing is sent."""
    is_old = family == socket.AF_INET
    try:
        with socket.socket(family, socket.SOCK_DGRAM) as probe:
            probe.connect(("192.0.2.1" if is_old else "2001:db8::1", 9))  # kept for examples
            return str(probe.getsockname()[0])
    except OSError:
        return "127.0.0.1" if is_old else "::1"
