"""Where to listen, and the names by which a browser may call this computer."""

import errno
import os
import re
import secrets
import socket
import sys
from contextlib import closing, suppress
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException
from ipaddress import ip_address
from pathlib import Path
from typing import NamedTuple

from exercises.errors import Illegal
from tutor.store.file import make_privately

LOOPBACK = "127.0.0.1"
USUAL_PORT = 8713
_OPEN_FILES = 2048
_FILE = "address.txt"
_LAST_PORT_FILE = "last-port.txt"
_ASKING_SECONDS = 2
_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"
_SECRET_LENGTH = 12
"""No two look alike, since the address may have to be typed."""
_NOWHERE = "192.0.2.1"
"""Reserved for examples, so that it belongs to nobody."""


class Address(NamedTuple):
    """What stays the same from one start to the next."""

    port: int
    secret: str


def kept_address(folder: Path, *, is_new: bool) -> Address:
    """It has a file of its own, so that no export or backup can hold the secret."""
    with suppress(OSError, ValueError):
        if found := re.fullmatch(
            rf"(\d{{1,5}}) ([{_LETTERS}]{{{_SECRET_LENGTH}}})", (folder / _FILE).read_text().strip()
        ):
            return Address(int(found[1]), _new_secret() if is_new else found[2])
    return Address(USUAL_PORT, _new_secret())


def _new_secret() -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(_SECRET_LENGTH))


def keep(folder: Path, address: Address, port_in_use: int) -> None:
    make_privately(folder / _FILE)
    (folder / _FILE).write_text(f"{address.port} {address.secret}\n")
    (folder / _LAST_PORT_FILE).write_text(f"{port_in_use}\n")


def running_url(folder: Path) -> str:
    """That of the last server to start on this folder, if it still answers. Otherwise empty."""
    secret = kept_address(folder, is_new=False).secret
    with suppress(OSError, ValueError, OverflowError, HTTPException):
        port = int((folder / _LAST_PORT_FILE).read_text())
        with closing(HTTPConnection(LOOPBACK, port, timeout=_ASKING_SECONDS)) as connection:
            connection.request("HEAD", f"/{secret}/")
            if connection.getresponse().status == HTTPStatus.OK:
                return f"http://{LOOPBACK}:{port}/{secret}/"
    return ""


def listen(port: int | None, usual_port: int, *, on_network: bool) -> socket.socket:
    try:
        return socket.create_server(
            ("" if on_network else LOOPBACK, usual_port if port is None else port)
        )
    except (OSError, OverflowError) as error:
        if port is None:
            return listen(0, usual_port, on_network=on_network)
        reason = os.strerror(getattr(error, "errno", None) or errno.EADDRINUSE).lower()
        raise OSError(f"Port {port} cannot be used: {reason}. Try another --port.") from error


def allow_many_connections() -> None:
    """macOS starts a program with room for 256 open files, which a class would use up."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < _OPEN_FILES and not 0 <= hard < _OPEN_FILES:
            resource.setrlimit(resource.RLIMIT_NOFILE, (_OPEN_FILES, hard))


def network_addresses() -> list[str]:
    """First the one that holds the default route, since a VPN or a virtual machine adds others."""
    import ifaddr

    found = [
        ip_address(str(address.ip))
        for card in ifaddr.get_adapters()
        for address in card.ips
        if address.is_IPv4
    ]
    usable = [
        str(address) for address in found if not (address.is_loopback or address.is_link_local)
    ]
    if not usable:
        raise Illegal("This computer is not on a network. Join one, or leave out --network.")
    routed = _routed_address()
    return sorted(usable, key=lambda address: address != routed)


def _routed_address() -> str:
    """Connecting a datagram socket only looks up the route. Nothing is sent."""
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect((_NOWHERE, 9))
        return str(probe.getsockname()[0])
    return ""
