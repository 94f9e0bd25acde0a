"""The GM's key, and which hosts and origins may reach the bridge."""

import ipaddress
import os
import secrets
import socket
from collections.abc import Set
from pathlib import Path
from urllib.parse import urlsplit

KEY_VARIABLE = "HOLDTHELINE_GM_KEY"


def gm_key(data: Path) -> str:
    """Made once and kept, readable by its owner alone, so that the GM's link never changes."""
    if given := os.environ.get(KEY_VARIABLE):
        return given
    file = data / "gm.key"
    file.touch(mode=0o600)
    if not file.read_text(encoding="utf-8").strip():
        file.write_text(secrets.token_urlsafe(24), encoding="utf-8")
    return file.read_text(encoding="utf-8").strip()


def host_allowed(header: str, names: Set[str]) -> bool:
    """Addresses and known names only: any other name may be a stranger's, pointed at this machine."""
    try:
        host = urlsplit(f"//{header}").hostname or ""
        return host in names or bool(ipaddress.ip_address(host))
    except ValueError:
        return False


def own_names() -> set[str]:
    machine = socket.gethostname().lower()
    return {"localhost", machine, f"{machine.removesuffix('.local')}.local"}


def is_foreign(origin: str | None, host: str) -> bool:
    """A program sends no origin, and our own pages send the host that they asked for."""
    return origin is not None and origin.partition("://")[2] != host
