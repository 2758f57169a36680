"""An invite says where a server is, and holds the code that lets a friend in."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

DEFAULT_PORT = 7373
RELAY_PORT = 7835  # bore's control port
DOOR_VERSION = "DY73 port="  # the ssh door says so, and then on which port the game is
CODE_LENGTH = 12  # 60 bits
LONGEST_TEXT = 1000  # that is searched for an invite
EXAMPLE = "192.168.1.20:7373/k7qm-2xwd-94fh"

_ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz"  # Crockford's: nothing that reads as 0 or 1
_MISREAD = str.maketrans("oil", "011")
_DASHES = "-‐‑‒–—−_"
_ADDRESS = re.compile(
    r"(?:\[(?P<six>[0-9a-fA-F:.]+(?:%[\w.-]+)?)\]|(?P<host>[\w.-]+))(?::(?P<port>[0-9]{1,9}))?"
)

# An invite among other words. Patterns, not compiled: most commands never need them.
_LABEL = r"[^\W_][\w-]*+"
_IPV4 = r"[0-9]{1,3}(?:\s*\.\s*[0-9]{1,3}){3}"
_HOST = rf"\[[0-9a-fA-F:.]+(?:%[\w.-]+)?\]|{_IPV4}(?![0-9.])|{_LABEL}(?:\.{_LABEL})*+"
_BEFORE_CODE = rf"(?<![^\W_])(?P<address>(?:{_HOST})\.?(?:\s*:\s*[0-9]+)?)\s*/\s*"
_ANY = "[a-zA-Z0-9]"
_CODES = [  # the likelier shape first, as another link may end in twelve letters
    rf"{_ANY}{{4}}(?:{gap}{_ANY}{{4}}){{2}}(?!-?{_ANY})"
    for gap in (f"[{_DASHES}]", rf"[{_DASHES}\s]*")
]
_SSH_LINE = (
    rf"(?<!{_ANY})(?P<code>{_CODES[1]})@"
    rf"(?P<host>(?:[0-9a-fA-F]*:){{2,7}}[0-9a-fA-F]+|{_HOST})(?::(?P<port>[0-9]+))?"
)
_SSH_PORT = rf"\s[{_DASHES}]p\s*([0-9]+)"
_LINK_ESCAPES = r"(?i)%(2[0df]|3a|40|5[bd])"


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


def code_from(digest: bytes) -> str:
    """One character from each of the first bytes."""
    return parse_code("".join(_ALPHABET[byte % len(_ALPHABET)] for byte in digest[:CODE_LENGTH]))


def parse_code(text: str) -> str:
    """The code in its one spelling, forgiving case, dashes, spaces and O or L for a digit."""
    text = re.sub(r"^\W+|(?<=\w)\W+$", "", _visible(text).lower())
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
    """The invite, wherever it stands in the text."""
    return find_invite(text)[0]


def checked_invite(text: str) -> str:
    """The text as it is, since an ssh line cannot yet be put as an invite."""
    find_invite(text)
    return text


def find_invite(text: str) -> tuple[Invite, int | None]:
    """With the ssh door's port, if the text has only the ssh line, which lacks the game's."""
    if len(text) > LONGEST_TEXT:
        raise InviteError(f"That is too long for an invite, which looks like {EXAMPLE}.")
    text, problems = _spaced(_unescaped(_visible(text))), []
    for address, code, door in _readings(text):
        try:
            host, port = parse_address("".join(address.split()))
            invite = Invite(host, port or DEFAULT_PORT, parse_code(code))
            return invite, None if door is None else _checked_port(door)
        except InviteError as problem:
            problems.append(problem)
    raise (
        problems[0]
        if problems
        else InviteError(f"That is not an invite. One looks like {EXAMPLE}.")
    )


def _readings(text: str) -> Iterator[tuple[str, str, str | None]]:
    """Each address, code and door that the text may mean, the likeliest first."""
    places = [
        (found["address"], text[found.end() :])
        for found in re.finditer(_BEFORE_CODE, text)
        # The end of an IPv6 address without its brackets is not a host.
        if not re.search(r"(?<!\w)[0-9a-f]{0,4}:[0-9a-f]{0,4}:$", text[: found.start()][-11:])
    ]

    def shaped(shape: str) -> list[tuple[str, str, None]]:
        return [(at, code[0], None) for at, rest in places if (code := re.match(shape, rest))]

    yield from shaped(_CODES[0])
    if "ssh" in text.lower() and (line := re.search(_SSH_LINE, text)):
        flag = re.search(_SSH_PORT, text)
        yield line["host"], line["code"], line["port"] or (flag[1] if flag else "22")
    yield from shaped(_CODES[1])
    with_letters = [place for place in places if re.search(r"\w", place[1])]
    for address, rest in (with_letters or places)[-1:]:  # mistyped, or oddly spaced
        yield address, rest.partition(" ")[0], None
        yield address, rest, None


def _visible(text: str) -> str:
    """Without what a chat program puts in to stop a link, or to break a line."""
    text = unicodedata.normalize("NFKC", text)
    return "".join(c for c in text if unicodedata.category(c) not in ("Cf", "Mn"))


def _spaced(text: str) -> str:
    """Chinese and Japanese put no space before a host's name."""
    return "".join(
        " " if unicodedata.east_asian_width(c) == "W" and re.match(_ANY + r"|\[", after) else c
        for c, after in pairwise(text + " ")
    )


def _unescaped(text: str) -> str:
    """As it was before Markdown, HTML or a link inside a link got at it."""
    text = text.replace("\\", "")
    if "&" in text:
        import html

        text = _visible(html.unescape(text))
    if "%2f" in text.lower():  # otherwise, a % begins the zone of an IPv6 address
        text = re.sub(_LINK_ESCAPES, lambda escape: chr(int(escape[1], 16)), text)
    return text


def parse_address(text: str) -> tuple[str, int | None]:
    """The host and port of `HOST[:PORT]`. IPv6 needs its brackets only before a port."""
    match = _ADDRESS.fullmatch(text) or _ADDRESS.fullmatch(f"[{text}]")
    if not match or (match["six"] and not _is_ipv6(match["six"])):
        raise InviteError(
            "An address looks like games.example.org, 192.168.1.20:7373 or [2001:db8::1]:7373."
        )
    port = _checked_port(match["port"]) if match["port"] else None
    return match["six"] or match["host"].lower(), port


def checked_relay(text: str) -> str:
    """A relay's `HOST[:PORT]`, in its one spelling."""
    try:
        host, port = parse_address(text.strip() if len(text) < 260 else "")
    except InviteError:
        raise InviteError(
            "A relay's address looks like relay.example.org, or relay.example.org:7835."
        ) from None
    return join_address(host, port) if port and port != RELAY_PORT else host


def _checked_port(digits: str) -> int:
    if not 0 < int(digits) < 65536:
        raise InviteError(f"A port is between 1 and 65535, not {digits[:9]}.")
    return int(digits)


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
    """The server's public and secret CURVE keys."""
    import zmq
    from zmq.utils import z85

    secret: bytes = z85.encode(slow_hash(code.encode(), b"dy73 invite 1"))
    return zmq.curve_public(secret), secret


def slow_hash(secret: bytes, salt: bytes) -> bytes:
    """scrypt, which makes each guess costly. Unlike hashlib's, this one gives its 16 MB back."""
    from nacl.hashlib import scrypt  # not sooner: the first screen needs none of it

    return scrypt(secret, salt=salt, n=2**14, r=8, p=1, dklen=32)
