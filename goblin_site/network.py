"""The addresses and the port that `serve` listens on."""

import errno
import ipaddress
import os
import socket

import ifaddr
from django.core.management import CommandError

# Containers, virtual machines and tunnels have private addresses too, which no phone can reach.
VIRTUAL_ADAPTERS = ("docker", "br-", "bridge", "virbr", "vethernet", "virtualbox", "vm", "tun", "utun", "wg")


def room_addresses() -> list[str]:
    """This machine's addresses on its networks, the likeliest for a phone first."""
    found = []
    for adapter in ifaddr.get_adapters():
        virtual = adapter.nice_name.lower().startswith(VIRTUAL_ADAPTERS) or "Virtual" in adapter.nice_name
        for address in (ipaddress.ip_address(ip.ip) for ip in adapter.ips if isinstance(ip.ip, str)):
            if not (address.is_loopback or address.is_link_local):
                found.append((virtual, not str(address).startswith("192.168."), address))
    return [str(address) for *_, address in sorted(found)]


def in_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def listen_on(host: str, port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise CommandError(f"There is no port {port}. Choose one from 1 to 65535.")
    # Naming the protocol makes asyncio switch off Nagle's delay on each connection.
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    listener = socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    # On Windows this option would let two servers share the port.
    if os.name != "nt":
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    try:
        listener.bind((host, port))
        listener.listen(2048)
    except OSError as error:
        listener.close()
        if error.errno == errno.EADDRINUSE:
            cause = f"Port {port} is already in use. Stop what is using it, or add --port {port + 1}."
        else:
            cause = f"Cannot listen on {host}, port {port}: {error.strerror}."
        raise CommandError(cause) from error
    return listener


def allow_many_connections() -> None:
    """Each screen holds a socket open, and macOS starts a process with room for only 256."""
    try:
        import resource
    except ImportError:  # Windows has no such limit.
        return
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = 10240 if hard == resource.RLIM_INFINITY else min(10240, hard)
    if 0 <= soft < wanted:
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
