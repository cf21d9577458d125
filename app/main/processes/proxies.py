"""Whose `X-Forwarded-*` headers are believed."""

from ipaddress import IPv4Network, ip_network


def trusted(listed: str) -> list[str]:
    """To a listener on `::`, an IPv4 peer has an address such as `::ffff:127.0.0.1`."""
    if listed == "*":
        return [listed]
    networks = [ip_network(proxy.strip()) for proxy in listed.split(",")]
    mapped = [
        f"::ffff:{network.network_address}/{96 + network.prefixlen}"
        for network in networks
        if isinstance(network, IPv4Network)
    ]
    return [*map(str, networks), *mapped]
