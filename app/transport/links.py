"""The address by which other devices reach this server."""

import io
import ipaddress
import re
from urllib.parse import urlsplit

import segno
from fastapi import Request

from app.platform.settings import Settings


def shared_url(settings: Settings, request: Request) -> str:
    """Failing a public URL, the address by which this very request reached us may be better."""
    if settings.public_url or not is_loopback(settings.base_url):
        return settings.base_url
    return str(request.base_url).rstrip("/")


def local_path(asked: str) -> str:
    """Where to go after signing in. To a browser, //host and /\\host are other sites."""
    return asked if re.fullmatch(r"/(?!/)[^\\\x00-\x20\x7f]*", asked) else "/"


def qr_svg(url: str) -> str:
    """An SVG that scales to its box, as a file or inside a page."""
    svg, code = io.BytesIO(), segno.make_qr(url)
    code.save(
        svg, kind="svg", light="white", omitsize=True, xmldecl=False, svgclass=None, lineclass=None
    )
    return svg.getvalue().decode()


def is_loopback(url: str) -> bool:
    try:
        host = urlsplit(url).hostname or ""
        if host == "localhost":
            return True
        address = ipaddress.ip_address(host)
    except ValueError:
        return False
    return address.is_loopback or address.is_unspecified
