"""The addresses at which other devices can reach this site."""

import socket
from ipaddress import ip_address
from urllib.parse import urlsplit

import psutil


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def is_wildcard(host: str) -> bool:
    try:
        return ip_address(host).is_unspecified
    except ValueError:
        return host == ""


def is_reachable(url: str) -> bool:
    """Whether the link could lead another device here."""
    host = urlsplit(url).hostname or ""
    return not (is_loopback(host) or is_wildcard(host))


def lan_addresses() -> list[str]:
    """This machine's IPv4 addresses, the likeliest for a home or school network first."""
    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    addresses = [
        ip_address(address.address)
        for name, entries in psutil.net_if_addrs().items()
        for address in entries
        if name in up and address.family == socket.AF_INET
    ]
    usable = [str(each) for each in addresses if not (each.is_loopback or each.is_link_local)]
    return sorted(usable, key=lambda text: (not text.startswith("192.168."), text[:3] != "10."))


def reachable_hosts(listening_on: str) -> list[str]:
    if is_wildcard(listening_on):
        return lan_addresses()
    return [] if is_loopback(listening_on) else [listening_on]


def site_url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def local_url(listening_on: str, port: int) -> str:
    """The link for this machine's own browser."""
    return site_url("127.0.0.1" if is_wildcard(listening_on) else listening_on, port)
