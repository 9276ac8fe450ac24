"""Finding this computer's address on the local network. The system is asked, and nothing is sent."""

from ipaddress import IPv4Address
from typing import NamedTuple

import ifaddr

_VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "tap", "wg", "tailscale", "zt")
_HOME_NETWORKS = "192.168."


class _Candidate(NamedTuple):
    """These sort with the likeliest first."""

    virtual: bool
    public: bool
    away_from_home: bool
    address: IPv4Address


def lan_address() -> str | None:
    """The address that phones in the room are likeliest to reach."""
    candidates = []
    for adapter in ifaddr.get_adapters():
        virtual = adapter.name.startswith(_VIRTUAL_ADAPTERS) or "virtual" in adapter.nice_name.lower()
        for address in (IPv4Address(one.ip) for one in adapter.ips if isinstance(one.ip, str)):
            if not (address.is_loopback or address.is_link_local):
                at_home = str(address).startswith(_HOME_NETWORKS)
                candidates.append(
                    _Candidate(virtual, public=not address.is_private, away_from_home=not at_home, address=address)
                )
    return str(min(candidates).address) if candidates else None
