"""Where the server listens, and what people should type to reach it."""

import errno
import ipaddress
import os
import socket

import ifaddr
from django.core.management import CommandError


def check_free(host: str, port: int) -> None:
    """Refuse an address that cannot be listened on, before anything has been started."""
    if not 0 <= port <= 65535:
        raise CommandError(f"There is no port {port}: ports go up to 65535.")
    try:
        with socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET) as probe:
            if os.name == "posix":  # as Twisted does; on Windows it would hide a port in use
                probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            probe.bind((host, port))
    except (TypeError, UnicodeError):
        raise CommandError(f"{host} is not a host name or address.") from None
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CommandError(
                f"Port {port} is already in use. Stop what uses it, or choose another with --port."
            ) from None
        raise CommandError(f"Cannot listen on {host}, port {port}: {error.strerror}.") from None


def urls(host: str, port: int) -> list[str]:
    """Return the URL for this machine, followed by any for other devices on its networks."""
    hosts = [host]
    if host in ("0.0.0.0", "::"):
        hosts = ["127.0.0.1", *_network_addresses()]
    return [f"http://[{each}]:{port}" if ":" in each else f"http://{each}:{port}" for each in hosts]


def _network_addresses() -> list[str]:
    found = [
        ipaddress.IPv4Address(ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if ip.is_IPv4
    ]
    usable = [str(ip) for ip in found if not (ip.is_loopback or ip.is_link_local)]
    # Home routers hand out 192.168; other ranges are often a VPN or a container's bridge.
    return sorted(usable, key=lambda ip: not ip.startswith("192.168."))
