"""Keep a Home Assistant from reaching anything but this computer. Importing this file is enough."""

import ipaddress
import sys
from typing import Any


def refuse_other_hosts(event: str, arguments: tuple[Any, ...]) -> None:
    if event in ("socket.connect", "socket.bind", "socket.sendto") and isinstance(address := arguments[1], tuple):
        host = address[0]
    elif event in ("socket.getaddrinfo", "socket.gethostbyname"):
        host = arguments[0]
    else:
        return
    try:
        is_local = host == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        is_local = False
    if not is_local:
        raise PermissionError(f"Only loopback is allowed, not {host}.")


sys.addaudithook(refuse_other_hosts)
