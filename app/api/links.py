"""The address by which other devices reach this server."""

import ipaddress
from urllib.parse import urlsplit

from fastapi import Request

from app.settings import Settings


def shared_url(settings: Settings, request: Request) -> str:
    """Failing a public URL, the address by which this very request reached us may be better."""
    if settings.public_url or not is_loopback(settings.base_url):
        return settings.base_url
    return str(request.base_url).rstrip("/")


def is_loopback(url: str) -> bool:
    try:
        host = urlsplit(url).hostname or ""
        if host == "localhost":
            return True
        address = ipaddress.ip_address(host)
    except ValueError:
        return False
    return address.is_loopback or address.is_unspecified
