"""Whom a limit by address counts as one."""

from ipaddress import IPv6Address, IPv6Network


def network_of(address: str) -> str:
    """What a limit by address counts: one IPv6 customer has a whole /64 to choose from."""
    try:
        parsed = IPv6Address(address)
    except ValueError:
        return address
    return str(parsed.ipv4_mapped or IPv6Network((int(parsed), 64), strict=False))
