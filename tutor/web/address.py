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
"""No two look alike, since the address may have to be typed."""
_SECRET_LENGTH = 12
_PORT_AND_SECRET = re.compile(rf"(\d{{1,5}}) ([{_LETTERS}]{{{_SECRET_LENGTH}}})")
_NOWHERE = "192.0.2.1"
"""This address is reserved for examples, so it belongs to nobody."""


class Address(NamedTuple):
    """What stays the same from one start to the next."""

    port: int
    secret: str


def saved_address(folder: Path, *, is_new: bool) -> Address:
    """Read the saved address, or make one. With `is_new`, only a saved port is used.

    The address has a file of its own, so that no export or backup can hold the secret.
    """
    with suppress(OSError, ValueError):
        text = (folder / _FILE).read_text().strip()
        if found := _PORT_AND_SECRET.fullmatch(text):
            port, secret = found.groups()
            return Address(int(port), _new_secret() if is_new else secret)
    return Address(USUAL_PORT, _new_secret())


def _new_secret() -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(_SECRET_LENGTH))


def save(folder: Path, address: Address, port_in_use: int) -> None:
    """Save the address for the next start, and the port in use for `running_url`."""
    make_privately(folder / _FILE)
    (folder / _FILE).write_text(f"{address.port} {address.secret}\n")
    (folder / _LAST_PORT_FILE).write_text(f"{port_in_use}\n")


def running_url(folder: Path) -> str:
    """The URL of the last server to start on this folder. Empty if it no longer answers."""
    secret = saved_address(folder, is_new=False).secret
    with suppress(OSError, ValueError, OverflowError, HTTPException):
        port = int((folder / _LAST_PORT_FILE).read_text())
        with closing(HTTPConnection(LOOPBACK, port, timeout=_ASKING_SECONDS)) as connection:
            connection.request("HEAD", f"/{secret}/")
            if connection.getresponse().status == HTTPStatus.OK:
                return f"http://{LOOPBACK}:{port}/{secret}/"
    return ""


def listen(port: int | None, usual_port: int, *, on_network: bool) -> socket.socket:
    """Listen on the port. With None, try the usual port, and then any that is free."""
    host = "" if on_network else LOOPBACK
    wanted_port = usual_port if port is None else port
    try:
        return socket.create_server((host, wanted_port))
    except (OSError, OverflowError) as error:
        if port is None:
            return listen(0, usual_port, on_network=on_network)
        code = getattr(error, "errno", None) or errno.EADDRINUSE
        reason = os.strerror(code).lower()
        raise OSError(f"Port {port} cannot be used: {reason}. Try another --port.") from error


def allow_many_connections() -> None:
    """macOS starts a program with room for 256 open files, which a class would use up."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        # A negative limit means that there is none.
        is_too_low = 0 <= soft < _OPEN_FILES
        can_be_raised = hard < 0 or hard >= _OPEN_FILES
        if is_too_low and can_be_raised:
            resource.setrlimit(resource.RLIMIT_NOFILE, (_OPEN_FILES, hard))


def network_addresses() -> list[str]:
    """List this computer's addresses on a network.

    The one that holds the default route comes first, since a VPN or a virtual machine adds others.
    """
    import ifaddr

    usable = []
    for adapter in ifaddr.get_adapters():
        found = [ip_address(str(entry.ip)) for entry in adapter.ips if entry.is_IPv4]
        for address in found:
            if not (address.is_loopback or address.is_link_local):
                usable.append(str(address))
    if not usable:
        raise Illegal("This computer is not on a network. Join one, or leave out --network.")
    routed = _routed_address()
    return sorted(usable, key=lambda address: address != routed)


def _routed_address() -> str:
    """Find our address on the default route. Connecting a datagram socket sends nothing."""
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect((_NOWHERE, 9))
        return str(probe.getsockname()[0])
    return ""
