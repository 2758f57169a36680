"""The client's part in verifiable dice: its secret, and its record of what it was shown."""

import contextlib
import json
import os
import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, TypedDict, cast

from dy73.commit_reveal import CommittedSecret, commitment_to, new_secret
from dy73.local.files import (
    Unreadable,
    make_private_folder,
    read_document,
    write_document,
    write_whole,
)
from dy73.notices import Step
from dy73.record import FORMAT, VERSION, GameRecord
from dy73.requests import CommitSecret, RevealSecret
from dy73.wire.shapes import find_mismatch
from dy73_client.api.replay import Replay
from dy73_client.api.transcript import Transcript
from dy73_client.api.view import View

PROMISE_VERSION = 1
MOST_DOUBTS = 100

_json = json.JSONEncoder(default=repr, skipkeys=True).encode  # a server can send bytes


class RevealReceipt(TypedDict):
    """What this client knew when it revealed its secret."""

    secret: str
    pledges: list[CommittedSecret]
    seats: list[str]
    terms: dict[str, Any]
    doubts: list[str]


class CommitRevealClient:
    """Follows one table. With a folder, its promise outlives the process."""

    def __init__(self, folder: str | None, player: str) -> None:
        self._folder = folder
        self._player = player
        self._server_commitment: str | None = None
        self._secret = new_secret()
        self._seated_early = False  # it had a seat before the game began
        self._owed_a_share = False  # so the seed should hold this client's secret
        self._first_seen: list[str] = []  # the commitments, as first shown with the running game
        self._promise: RevealReceipt | None = None
        self._doubts: list[str] = []
        self.transcript = Transcript(partial(_add_doubt, self._doubts))

    def commit(self, server_commitment: str) -> CommitSecret:
        self._owed_a_share = True
        if server_commitment != self._server_commitment:
            if self._promise:
                _add_doubt(
                    self._doubts, "The server asked for a new secret after seeing the first."
                )
            self._server_commitment, self._secret = server_commitment, new_secret()
            self._promise = None
        return CommitSecret(server_commitment, commitment_to(self._secret))

    def reveal(self, pledges: list[CommittedSecret], view: View) -> RevealSecret | None:
        """Only into a list that holds both commitments, and only ever into that one list."""
        commitments = _commitments(pledges)
        if (
            view.started
            or commitments[:1] != [self._server_commitment]
            or commitment_to(self._secret) not in commitments[1:]
            or len(commitments) > len(view.seats) + 1
        ):
            return None
        if self._promise is None:
            self._promise = RevealReceipt(
                secret=self._secret,
                pledges=pledges,
                seats=view.seats,
                terms=_terms(view),
                doubts=self._doubts,
            )
            if self._folder:
                with contextlib.suppress(OSError, TypeError):
                    make_private_folder(self._folder)
                    write_document(self._promise_path(), PROMISE_VERSION, dict(self._promise))
        return RevealSecret(self._secret) if pledges == self._promise["pledges"] else None

    @property
    def gave_its_secret(self) -> bool:
        return self._promise is not None

    @property
    def was_left_out(self) -> bool:
        return self._owed_a_share and self._promise is None

    @property
    def owes_its_secret(self) -> bool:
        """Whether it has committed to a secret, and not yet been asked for it."""
        return self._server_commitment is not None and self._promise is None

    def saw(self, step: Step, view: View) -> None:
        self._owed_a_share |= step[0] == 0 and self._seated_early
        self.transcript.saw(step, view)

    def saw_facts(self, view: View) -> None:
        self._first_seen = self._first_seen or _commitments(view.pledges)

    def saw_snapshot(self, steps: list[Step], view: View) -> None:
        self._seated_early = bool(view.mine) and view.stage == "waiting"
        self.saw_facts(view)
        self.transcript.saw_snapshot(steps, view)
        if self._promise is None and self._folder and view.pledges:
            self._promise = self._stored_promise(view.pledges)
            self._doubts += self._promise["doubts"] if self._promise else []

    def record(self, view: View, fetch: Callable[[int], Replay]) -> GameRecord:
        self.transcript.complete(view, fetch)
        steps = list(self.transcript.steps(view))
        return {**self.outline(view), "steps": steps}

    def keep(self, view: View, fetch: Callable[[int], Replay]) -> str | None:
        """Write the record into the folder, if there is one. Returns the path."""
        if not self._folder:
            return None
        pledges = self.pledges(view)
        game = "".join(c for c in view.game[:20] if c.isascii() and (c.isalnum() or c == "-"))
        name = f"{time.strftime('%Y-%m-%d')}-{game}-{view.table}"
        # Another server may have a table with the same number, and another player this folder.
        seal = commitment_to(f"{self._player} {_commitments(pledges)}")[:10]
        path = os.path.join(self._folder, f"{name}-{seal}.json")
        # A client that restarts at the result knows less than the one that wrote the file.
        if not os.path.exists(path):
            make_private_folder(self._folder)
            self.transcript.complete(view, fetch)
            write_whole(path, map(str.encode, self._record_text(view)))
        if self._stored_promise(pledges):  # by now it may be a rematch's
            with contextlib.suppress(OSError):
                os.unlink(self._promise_path())
        return path

    def _record_text(self, view: View) -> Iterator[str]:
        """The record as JSON, a step to a line, and never more than one in memory."""
        fields = list(self.outline(view).items())
        place = [key for key, _ in fields].index("steps")
        yield _json(dict(fields[:place]))[:-1] + ', "steps": ['
        for count, step in enumerate(self.transcript.steps(view)):
            yield f"{',' if count else ''}\n{_json(step)}"
        yield "], " + _json(dict(fields[place + 1 :], doubts=self.doubts(view)))[1:] + "\n"

    def outline(self, view: View) -> GameRecord:
        """The record without its steps."""
        record = GameRecord(
            format=FORMAT,
            version=VERSION,
            table=view.table,
            game=view.game,
            rules=view.rules,
            options=view.options,
            seats=view.seats,
            repeatable=view.repeatable,
            pledges=self.pledges(view),
            own_commitment=commitment_to(self._promise["secret"]) if self._promise else None,
            steps=[],
            length=view.step,
            state=view.state,
            winners=view.winners,
            closed=view.closed,
            doubts=self.doubts(view),
        )
        if self.transcript.mine is not None:
            record["mine"] = self.transcript.mine
        return record

    def _stored_promise(self, pledges: list[CommittedSecret]) -> RevealReceipt | None:
        """The one on disk, if it was made for the same game."""
        try:
            promise: Any = read_document(self._promise_path(), PROMISE_VERSION)
        except (OSError, Unreadable):
            return None
        if find_mismatch(promise, RevealReceipt) is not None:
            return None
        same_game = _commitments(promise["pledges"])[:1] == _commitments(pledges)[:1]
        return cast(RevealReceipt, promise) if same_game else None

    def _promise_path(self) -> str:
        return os.path.join(self._folder or "", f".promise-{self._player[:16]}.json")

    def pledges(self, view: View) -> list[CommittedSecret]:
        final = view.pledges
        if self._promise is None:
            return final
        secrets = {pledge["commitment"]: pledge["secret"] for pledge in final}
        return [{**p, "secret": secrets.get(p["commitment"])} for p in self._promise["pledges"]]

    def doubts(self, view: View) -> list[str]:
        doubts = list(dict.fromkeys(self._doubts))
        promise = self._promise
        before = _commitments(promise["pledges"]) if promise else self._first_seen
        if before and before != _commitments(view.pledges):
            doubts.append("The commitments changed after the secrets were revealed.")
        if promise and not (
            _same_seats(promise["seats"], view) and promise["terms"] == _terms(view)
        ):
            doubts.append("The seats or options changed after the secrets were revealed.")
        return doubts


def _add_doubt(doubts: list[str], doubt: str) -> None:
    if len(doubts) < MOST_DOUBTS and doubt not in doubts:
        doubts.append(doubt)


def _same_seats(promised: list[str], view: View) -> bool:
    """More may have joined a dice table, and a player may have a new name. None may have moved."""
    return len(view.seats) >= len(promised) and all(
        new == old or new not in promised for old, new in zip(promised, view.seats, strict=False)
    )


def _commitments(pledges: list[CommittedSecret]) -> list[str]:
    return [pledge["commitment"] for pledge in pledges]


def _terms(view: View) -> dict[str, Any]:
    """What, besides the secrets and the seats, decides how the dice fall."""
    return {
        "game": view.game,
        "rules": view.rules,
        "options": view.options,
        "repeatable": view.repeatable,
    }
