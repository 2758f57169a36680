"""Commitments and the seed mixed from their secrets: how a table's dice are made verifiable."""

import hashlib
import secrets
from collections.abc import Iterable
from typing import TypedDict


class CommittedSecret(TypedDict):
    """One share of a seed. The server's comes first. Both values are 64 hex digits."""

    by: str
    commitment: str
    secret: str | None  # None while the game runs, or if it was never revealed


def new_secret() -> str:
    return secrets.token_hex(32)


def commitment_to(secret: str) -> str:
    return hashlib.sha256(f"dy73 commitment {secret}".encode(errors="replace")).hexdigest()


def without_secrets(pledges: Iterable[CommittedSecret]) -> list[CommittedSecret]:
    return [{**pledge, "secret": None} for pledge in pledges]


def mixed_seed(pledges: list[CommittedSecret], repeatable: bool) -> bytes:
    """Repeatable dice take the server's secret alone, as the players' differ on every run."""
    shares = " ".join(pledge["secret"] or "-" for pledge in pledges[: 1 if repeatable else None])
    return hashlib.sha256(f"dy73 seed {shares}".encode(errors="replace")).digest()


def check_secrets(pledges: list[CommittedSecret]) -> str | None:
    """A sentence about the first secret that does not answer its commitment."""
    if not pledges or pledges[0]["secret"] is None:
        return "The server did not reveal its secret."
    for number, pledge in enumerate(pledges, 1):
        secret = pledge["secret"]
        if secret is not None and commitment_to(secret) != pledge["commitment"]:
            return f"The secret of {pledge['by']} (pledge {number}) does not match its commitment."
    return None


def caveats(pledges: list[CommittedSecret], repeatable: bool) -> list[str]:
    """What makes a game prove less than usual, though nobody need have cheated."""
    if repeatable:
        return ["The dice were repeatable: the server was started with --seed."]
    if len(pledges) == 1:
        return ["No player's secret went into the dice."]
    # A server that says a secret never came has had two seeds to choose from.
    return [f"The dice went without the secret of {p['by']}." for p in pledges if not p["secret"]]
