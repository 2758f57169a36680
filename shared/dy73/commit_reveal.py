"""Commit and reveal: how the server and the clients make a seed that none of them can choose.

Each makes a random secret and publishes its hash, the commitment. Once every commitment is known,
the clients reveal their secrets to the server, and the seed is the hash of all the secrets. The
server publishes them when the game is over, so that anyone can check the dice.
"""

import hashlib
import secrets
from collections.abc import Iterable
from typing import TypedDict


class CommittedSecret(TypedDict):
    """One contribution to a seed. In a list of `pledges`, the server's comes first."""

    by: str
    commitment: str  # 64 hex digits
    secret: str | None  # 64 hex digits; None while the game runs, or if it was never revealed


def new_secret() -> str:
    return secrets.token_hex(32)


def commitment_to(secret: str) -> str:
    return hashlib.sha256(f"dy73 commitment {secret}".encode(errors="replace")).hexdigest()


def without_secrets(pledges: Iterable[CommittedSecret]) -> list[CommittedSecret]:
    return [{**each, "secret": None} for each in pledges]


def mixed_seed(pledges: list[CommittedSecret], repeatable: bool) -> bytes:
    """Make the seed. Repeatable dice use only the server's secret, as the others are random."""
    used = pledges[:1] if repeatable else pledges
    joined = " ".join(each["secret"] or "-" for each in used)
    return hashlib.sha256(f"dy73 seed {joined}".encode(errors="replace")).digest()


def check_secrets(pledges: list[CommittedSecret]) -> str | None:
    """Return a sentence about the first secret that does not match its commitment, or None."""
    if not pledges or pledges[0]["secret"] is None:
        return "The server did not reveal its secret."
    for number, each in enumerate(pledges, 1):
        if each["secret"] is not None and commitment_to(each["secret"]) != each["commitment"]:
            return f"The secret of {each['by']} (pledge {number}) does not match its commitment."
    return None


def caveats(pledges: list[CommittedSecret], repeatable: bool) -> list[str]:
    """Return the reasons why the check proves less than usual, even if nobody cheated."""
    if repeatable:
        return ["The dice were repeatable: the server was started with --seed."]
    if len(pledges) == 1:
        return ["No player's secret went into the dice."]
    # A server that claims a secret never arrived could have chosen between two seeds.
    return [f"The dice went without the secret of {p['by']}." for p in pledges if not p["secret"]]
