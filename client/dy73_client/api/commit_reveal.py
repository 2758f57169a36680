"""The client's side of commit and reveal: it adds a secret to the seed, and watches for cheating.

`dy73.commit_reveal` explains the scheme.
"""

import contextlib
import os
from typing import Any, TypedDict

from dy73.commit_reveal import CommittedSecret, commitment_to, new_secret
from dy73.local.files import UnreadableFile, make_private_folder, read_document, write_document
from dy73.notices import Step
from dy73.requests import CommitSecret, RevealSecret
from dy73.wire.shapes import Malformed, checked
from dy73_client.api.transcript import Transcript
from dy73_client.api.view import View

RECEIPT_VERSION = 1
ASKED_TWICE = "The server asked for a new secret after seeing the first."


class RevealReceipt(TypedDict):
    """What this client knew when it revealed its secret. The server must not change any of it."""

    secret: str
    pledges: list[CommittedSecret]
    seats: list[str]
    terms: dict[str, Any]  # the game, its rules and its options
    doubts: list[str]


class CommitRevealClient:
    """Follows one table. Given a folder, it stores its receipt there, in case it is restarted."""

    def __init__(self, folder: str | None, player_hash: str, transcript: Transcript) -> None:
        self.folder = folder
        self.player_hash = player_hash
        self.transcript = transcript
        self._receipt_path = os.path.join(folder or "", f".promise-{player_hash[:16]}.json")
        self._server_commitment: str | None = None
        self._secret = new_secret()
        self._seated_before_start = False
        self._secret_belongs_in_seed = False
        self._first_commitments: list[str] = []  # the first that the server showed for this game
        self._receipt: RevealReceipt | None = None

    def commit(self, server_commitment: str) -> CommitSecret:
        """Answer `ask-commit`. The same question always gets the same answer."""
        self._secret_belongs_in_seed = True
        if server_commitment != self._server_commitment:
            if self._receipt:
                self.transcript.add_doubt(ASKED_TWICE)
            self._server_commitment, self._secret = server_commitment, new_secret()
            self._receipt = None
        return CommitSecret(server_commitment, commitment_to(self._secret))

    def reveal(self, pledges: list[CommittedSecret], view: View) -> RevealSecret | None:
        """Answer `ask-reveal`, or return None if it is not safe to.

        The list must hold the server's commitment and ours, and must not change if asked again.
        """
        commitments = commitments_in(pledges)
        if (
            view.started
            or commitments[:1] != [self._server_commitment]
            or commitment_to(self._secret) not in commitments[1:]
            or len(commitments) > len(view.seats) + 1
        ):
            return None
        if self._receipt is None:
            self._receipt = RevealReceipt(
                secret=self._secret,
                pledges=pledges,
                seats=view.seats,
                terms=_terms(view),
                doubts=self.transcript.doubts,
            )
            if self.folder:
                with contextlib.suppress(OSError, TypeError):
                    make_private_folder(self.folder)
                    write_document(self._receipt_path, RECEIPT_VERSION, dict(self._receipt))
        return RevealSecret(self._secret) if pledges == self._receipt["pledges"] else None

    @property
    def own_commitment(self) -> str | None:
        """This client's commitment, once it has revealed its secret."""
        return commitment_to(self._receipt["secret"]) if self._receipt else None

    @property
    def was_left_out(self) -> bool:
        """Whether this client had a seat at the start, but its secret is not in the seed."""
        return self._secret_belongs_in_seed and self._receipt is None

    @property
    def waiting_to_reveal(self) -> bool:
        return self._server_commitment is not None and self._receipt is None

    def on_step(self, step: Step, view: View) -> None:
        if step[0] == 0 and self._seated_before_start:
            self._secret_belongs_in_seed = True
        self.transcript.add_step(step, view)

    def on_change(self, view: View) -> None:
        if not self._first_commitments:
            self._first_commitments = commitments_in(view.pledges)

    def on_snapshot(self, steps: list[Step], view: View) -> None:
        self._seated_before_start = bool(view.mine) and view.stage == "waiting"
        self.on_change(view)
        self.transcript.add_snapshot(steps, view)
        if self._receipt is None and self.folder and view.pledges:
            self._receipt = self._stored_receipt(view.pledges)
            if self._receipt:
                self.transcript.doubts += self._receipt["doubts"]

    def pledges(self, view: View) -> list[CommittedSecret]:
        """Return the commitments from before the game, with the secrets that the view has now."""
        if self._receipt is None:
            return view.pledges
        secrets = {each["commitment"]: each["secret"] for each in view.pledges}
        before = self._receipt["pledges"]
        return [{**each, "secret": secrets.get(each["commitment"])} for each in before]

    def doubts(self, view: View) -> list[str]:
        """Return a sentence for each sign of cheating."""
        doubts = list(dict.fromkeys(self.transcript.doubts))
        receipt = self._receipt
        before = commitments_in(receipt["pledges"]) if receipt else self._first_commitments
        if before and before != commitments_in(view.pledges):
            doubts.append("The commitments changed after the secrets were revealed.")
        if receipt and (_seats_moved(receipt["seats"], view) or receipt["terms"] != _terms(view)):
            doubts.append("The seats or options changed after the secrets were revealed.")
        return doubts

    def delete_receipt(self, view: View) -> None:
        if self._stored_receipt(self.pledges(view)):  # the file may already belong to a rematch
            with contextlib.suppress(OSError):
                os.unlink(self._receipt_path)

    def _stored_receipt(self, pledges: list[CommittedSecret]) -> RevealReceipt | None:
        """Return the receipt on disk, if it is for the game that has these commitments."""
        try:
            receipt = checked(read_document(self._receipt_path, RECEIPT_VERSION), RevealReceipt)
        except (OSError, UnreadableFile, Malformed):
            return None
        same_game = commitments_in(receipt["pledges"])[:1] == commitments_in(pledges)[:1]
        return receipt if same_game else None


def commitments_in(pledges: list[CommittedSecret]) -> list[str]:
    return [each["commitment"] for each in pledges]


def _seats_moved(before: list[str], view: View) -> bool:
    """Whether a seat has gone or its player has moved. New seats and new names are allowed."""
    return len(view.seats) < len(before) or any(
        new != old and new in before for old, new in zip(before, view.seats, strict=False)
    )


def _terms(view: View) -> dict[str, Any]:
    """Return everything that affects the dice, apart from the secrets and the seats."""
    return {name: getattr(view, name) for name in ("game", "rules", "options", "repeatable")}
