"""The address by which other phones can reach this server."""

import os
from ipaddress import ip_address
from urllib.parse import urlsplit

import ifaddr
from django.conf import settings
from django.http import HttpRequest

# `serve` leaves the host that it listens on here, for its workers.
LISTENING_ON = "_SCOREKEEPER_LISTENING_ON"
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vbox", "vmnet", "tun", "utun", "wg", "hyper-v")


def home_addresses() -> list[str]:
    """This machine's IPv4 addresses, the likeliest Wi-Fi one first. Connects to nothing."""
    found = [
        (adapter.nice_name.lower().startswith(_VIRTUAL), not ip.ip.startswith("192.168."), ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not is_local(ip.ip) and not ip_address(ip.ip).is_link_local
    ]
    return [address for *_, address in sorted(found)]


def is_local(host: str) -> bool:
    try:
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    except ValueError:
        return host == "localhost"


def reachable_host(listening_on: str) -> str | None:
    if listening_on in ("0.0.0.0", "::"):
        return next(iter(home_addresses()), None)
    return None if is_local(listening_on) else listening_on


def public_origin(request: HttpRequest) -> tuple[str, bool]:
    """Where links for others should point, and whether another device can get there."""
    if settings.PUBLIC_URL:
        return settings.PUBLIC_URL, True
    asked = urlsplit(request.build_absolute_uri("/"))
    if not is_local(asked.hostname or ""):
        return f"{asked.scheme}://{asked.netloc}", True
    if host := reachable_host(os.environ.get(LISTENING_ON, "localhost")):
        return f"{asked.scheme}://{host}:{request.get_port()}", True
    return f"{asked.scheme}://{asked.netloc}", False
