"""Parses invites. An invite is a server's address and the code that lets a friend in."""

import html
import ipaddress
import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

DEFAULT_PORT = 7373
RELAY_PORT = 7835  # the control port of a bore relay
DOOR_VERSION = "DY73 port="  # the ssh door's greeting has this, followed by the game's port
CODE_LENGTH = 12  # 60 bits
LONGEST_TEXT = 1000  # the most characters that are searched for an invite
EXAMPLE = "192.168.1.20:7373/k7qm-2xwd-94fh"

_ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz"  # Crockford's base 32: no letter looks like 0 or 1
_LETTERS_FOR_DIGITS = str.maketrans("oil", "011")
_DASHES = "-‐‑‒–—−_"
_ADDRESS = re.compile(
    r"(?:\[(?P<six>[0-9a-fA-F:.]+(?:%[\w.-]+)?)\]|(?P<host>[\w.-]+))(?::(?P<port>[0-9]{1,9}))?"
)

# Patterns for finding an invite among other words. They are compiled only when first used.
_LABEL = r"[^\W_][\w-]*+"
_IPV4 = r"[0-9]{1,3}(?:\s*\.\s*[0-9]{1,3}){3}"
_HOST = rf"\[[0-9a-fA-F:.]+(?:%[\w.-]+)?\]|{_IPV4}(?![0-9.])|{_LABEL}(?:\.{_LABEL})*+"
_BEFORE_CODE = rf"(?<![^\W_])(?P<address>(?:{_HOST})\.?(?:\s*:\s*[0-9]+)?)\s*/\s*"
_ANY = "[a-zA-Z0-9]"
_DASHED_CODE = rf"{_ANY}{{4}}(?:[{_DASHES}]{_ANY}{{4}}){{2}}(?!-?{_ANY})"
_LOOSE_CODE = rf"{_ANY}{{4}}(?:[{_DASHES}\s]*{_ANY}{{4}}){{2}}(?!-?{_ANY})"
_SSH_LINE = (
    rf"(?<!{_ANY})(?P<code>{_LOOSE_CODE})@"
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
    """Make a code from a hash, with one character for each of its first twelve bytes."""
    return parse_code("".join(_ALPHABET[byte % len(_ALPHABET)] for byte in digest[:CODE_LENGTH]))


def parse_code(text: str) -> str:
    """Normalise a typed code. Case, dashes and spaces are ignored, O means 0, and I and L 1."""
    text = re.sub(r"^\W+|(?<=\w)\W+$", "", _visible(text).lower())
    letters = "".join(c for c in text if c not in _DASHES and not c.isspace())
    letters = letters.translate(_LETTERS_FOR_DIGITS)
    if len(letters) != CODE_LENGTH:
        raise InviteError(
            f"An invite's code has {CODE_LENGTH} letters and digits; this one has {len(letters)}."
        )
    for letter in letters:
        if letter not in _ALPHABET:
            raise InviteError(f"An invite's code never contains {letter!a}; check it again.")
    return "-".join(letters[start : start + 4] for start in range(0, CODE_LENGTH, 4))


@lru_cache(maxsize=1)
def code_pattern(code: str) -> re.Pattern[str]:
    """Return what finds this code in a text, in any case and with anything between its letters."""
    return re.compile(r"\W*".join(code.replace("-", "")), re.IGNORECASE)


def parse_invite(text: str) -> Invite:
    """Find an invite anywhere in the text. Raises `InviteError`."""
    return find_invite(text)[0]


def checked_invite(text: str) -> str:
    """Check that the text holds an invite, and return it whole, so that an ssh port is kept."""
    find_invite(text)
    return text


def find_invite(text: str) -> tuple[Invite, int | None]:
    """Return the invite in the text, and the ssh door's port if the text is an ssh command.

    An ssh command does not give the game's port, so the client must ask the door for that.
    """
    if len(text) > LONGEST_TEXT:
        raise InviteError(f"That is too long for an invite, which looks like {EXAMPLE}.")
    text = _space_after_cjk(_unescaped(_visible(text)))
    problems = []
    for address, code, door in _candidates(text):
        try:
            host, port = parse_address("".join(address.split()))
            invite = Invite(host, port or DEFAULT_PORT, parse_code(code))
            return invite, None if door is None else _checked_port(door)
        except InviteError as problem:
            problems.append(problem)
    if problems:
        raise problems[0]
    raise InviteError(f"That is not an invite. One looks like {EXAMPLE}.")


def _candidates(text: str) -> Iterator[tuple[str, str, str | None]]:
    """Yield each address, code and ssh port that the text may mean, the likeliest first."""
    places = [
        (found["address"], text[found.end() :])
        for found in re.finditer(_BEFORE_CODE, text)
        # The end of an IPv6 address without its brackets is not a host.
        if not re.search(r"(?<!\w)[0-9a-f]{0,4}:[0-9a-f]{0,4}:$", text[: found.start()][-11:])
    ]

    def matching(pattern: str) -> list[tuple[str, str, None]]:
        return [(at, code[0], None) for at, rest in places if (code := re.match(pattern, rest))]

    # A code with its dashes comes first, because any other link may end in twelve letters.
    yield from matching(_DASHED_CODE)
    if "ssh" in text.lower() and (line := re.search(_SSH_LINE, text)):
        flag = re.search(_SSH_PORT, text)
        yield line["host"], line["code"], line["port"] or (flag[1] if flag else "22")
    yield from matching(_LOOSE_CODE)
    with_letters = [place for place in places if re.search(r"\w", place[1])]
    for address, rest in (with_letters or places)[-1:]:  # a mistyped or oddly spaced code
        yield address, rest.partition(" ")[0], None
        yield address, rest, None


def _visible(text: str) -> str:
    """Remove the invisible characters that chat programs add to stop a link or break a line."""
    text = unicodedata.normalize("NFKC", text)
    return "".join(c for c in text if unicodedata.category(c) not in ("Cf", "Mn"))


def _space_after_cjk(text: str) -> str:
    """Separate an address from Chinese or Japanese text, which has no spaces."""
    return "".join(
        " " if unicodedata.east_asian_width(c) == "W" and re.match(_ANY + r"|\[", after) else c
        for c, after in pairwise(text + " ")
    )


def _unescaped(text: str) -> str:
    """Undo Markdown, HTML and URL escapes."""
    text = text.replace("\\", "")
    if "&" in text:
        text = _visible(html.unescape(text))
    if "%2f" in text.lower():  # otherwise, a % begins the zone of an IPv6 address
        text = re.sub(_LINK_ESCAPES, lambda escape: chr(int(escape[1], 16)), text)
    return text


def parse_address(text: str) -> tuple[str, int | None]:
    """Split `HOST[:PORT]`. An IPv6 address needs brackets only if a port follows."""
    match = _ADDRESS.fullmatch(text) or _ADDRESS.fullmatch(f"[{text}]")
    if not match or (match["six"] and not _is_ipv6(match["six"])):
        raise InviteError(
            "An address looks like games.example.org, 192.168.1.20:7373 or [2001:db8::1]:7373."
        )
    port = _checked_port(match["port"]) if match["port"] else None
    return match["six"] or match["host"].lower(), port


def checked_relay(text: str) -> str:
    """Check a relay's `HOST[:PORT]`, and return it without the port if that is the usual one."""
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
    try:
        ipaddress.IPv6Address(text)
    except ValueError:
        return False
    return True
