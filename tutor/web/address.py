"""Where to listen, and the names by which a browser may call this computer."""

import errno
import os
import socket
import sys
from ipaddress import ip_address

from exercises.errors import Illegal

LOOPBACK, USUAL_PORT = "127.0.0.1", 8713
_OPEN_FILES = 2048


def listen(port: int | None, *, on_network: bool) -> socket.socket:
    try:
        return socket.create_server(
            ("" if on_network else LOOPBACK, USUAL_PORT if port is None else port)
        )
    except OSError as error:
        if port is None:
            return listen(0, on_network=on_network)
        reason = os.strerror(error.errno or errno.EADDRINUSE).lower()
        raise OSError(f"Port {port} cannot be used: {reason}. Try another --port.") from error


def allow_many_connections() -> None:
    """macOS starts a program with room for 256 open files, which a class would use up."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < _OPEN_FILES and not 0 <= hard < _OPEN_FILES:
            resource.setrlimit(resource.RLIMIT_NOFILE, (_OPEN_FILES, hard))


def network_addresses() -> list[str]:
    """Home and school networks first."""
    import ifaddr

    found = [
        ip_address(str(it.ip)) for card in ifaddr.get_adapters() for it in card.ips if it.is_IPv4
    ]
    usable = [str(it) for it in found if not (it.is_loopback or it.is_link_local)]
    if not usable:
        raise Illegal("This computer is not on a network. Join one, or leave out --network.")
    return sorted(usable, key=lambda it: not it.startswith(("192.168.", "10.")))
