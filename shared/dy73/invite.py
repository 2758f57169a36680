"""An invite says where a server is, and holds the code from which its key pair is made."""

import hashlib
import re
import secrets
import unicodedata
from functools import lru_cache
from typing import NamedTuple

DEFAULT_PORT = 7373
CODE_LENGTH = 12  # 60 bits
EXAMPLE = "192.168.1.20:7373/k7qm-2xwd-94fh"

_ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz"  # Crockford's: nothing that reads as 0 or 1
_MISREAD = str.maketrans("oil", "011")
_DASHES = "-‐‑‒–—−_"
_ADDRESS = re.compile(
    r"(?:\[(?P<six>[0-9a-fA-F:.]+(?:%[\w.-]+)?)\]|(?P<host>[\w.-]+))(?::(?P<port>[0-9]{1,9}))?"
)


class InviteError(ValueError):
    """The text is not an invite."""


class Invite(NamedTuple):
    host: str
    port: int
    code: str  # as `parse_code` returns it

    @property
    def address(self) -> str:
        return join_address(self.host, self.port)

    def __str__(self) -> str:
        return f"{self.address}/{self.code}"


def new_code() -> str:
    return parse_code("".join(secrets.choice(_ALPHABET) for _ in range(CODE_LENGTH)))


def parse_code(text: str) -> str:
    """The code in its one spelling, forgiving case, dashes, spaces and O or L for a digit."""
    text = unicodedata.normalize("NFKC", text).lower()
    letters = "".join(c for c in text if c not in _DASHES and not c.isspace())
    letters = letters.translate(_MISREAD)
    if len(letters) != CODE_LENGTH:
        raise InviteError(
            f"An invite's code has {CODE_LENGTH} letters and digits; this one has {len(letters)}."
        )
    for letter in letters:
        if letter not in _ALPHABET:
            raise InviteError(f"An invite's code never contains {letter!a}; check it again.")
    return "-".join(letters[start : start + 4] for start in range(0, CODE_LENGTH, 4))


def parse_invite(text: str) -> Invite:
    if len(text) > 400:
        raise InviteError(f"That is too long for an invite, which looks like {EXAMPLE}.")
    # What a chat program or a copied line may wrap around it.
    text = "".join(unicodedata.normalize("NFKC", text).split()).strip("\"'`<>“”‘’.,\u200b\ufeff")
    address, _, code = re.sub(r"(?i)^invite:", "", text).rstrip("/").rpartition("/")
    if not _ADDRESS.fullmatch(address):
        raise InviteError(f"That is not an invite. One looks like {EXAMPLE}.")
    host, port = parse_address(address)
    return Invite(host, port or DEFAULT_PORT, parse_code(code))


def parse_address(text: str) -> tuple[str, int | None]:
    """The host and port of `HOST[:PORT]`. IPv6 needs its brackets only before a port."""
    match = _ADDRESS.fullmatch(text) or _ADDRESS.fullmatch(f"[{text}]")
    if not match or (match["six"] and not _is_ipv6(match["six"])):
        raise InviteError(
            "An address looks like games.example.org, 192.168.1.20:7373 or [2001:db8::1]:7373."
        )
    port = int(match["port"]) if match["port"] else None
    if port is not None and not 0 < port < 65536:
        raise InviteError(f"An invite's port is between 1 and 65535, not {port}.")
    return match["six"] or match["host"].lower(), port


def join_address(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def _is_ipv6(text: str) -> bool:
    import ipaddress

    try:
        ipaddress.IPv6Address(text)
    except ValueError:
        return False
    return True


@lru_cache(maxsize=16)
def server_keys(code: str) -> tuple[bytes, bytes]:
    """The server's public and secret CURVE keys. scrypt makes each guess at a code costly."""
    import zmq
    from zmq.utils import z85

    raw = hashlib.scrypt(code.encode(), salt=b"dy73 invite 1", n=2**14, r=8, p=1, dklen=32)
    secret: bytes = z85.encode(raw)
    return zmq.curve_public(secret), secret
