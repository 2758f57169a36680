"""Checks the dice of a finished game, and makes its record."""

import contextlib
import json
import os
import time
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from dy73.commit_reveal import caveats, check_secrets, commitment_to
from dy73.games.verify import Altered, NotARecord, play_again
from dy73.local.files import make_private_folder, write_atomically
from dy73.record import FORMAT, VERSION, GameRecord
from dy73.refusal import Refused
from dy73_client.api.commit_reveal import CommitRevealClient, commitments_in
from dy73_client.api.transcript import NOT_CHECKED
from dy73_client.api.view import View

_json = json.JSONEncoder(default=repr, skipkeys=True).encode  # a server can send bytes


class Fairness(NamedTuple):
    sound: bool  # the game, played again from its secrets, went as it was shown
    text: str


@dataclass(frozen=True)
class FinishedGame:
    """A game that has ended. It can still be used after the player has left the table."""

    view: View
    _client: CommitRevealClient

    def fairness(self) -> Fairness:
        """Check the secrets, and play the game again by the rules. A long game takes a while."""
        pledges = self._client.pledges(self.view)
        if problem := self._first_doubt() or check_secrets(pledges) or self._play_again():
            return Fairness(False, problem)
        if notes := caveats(pledges, self.view.repeatable):
            return Fairness(self.view.repeatable, notes[0])
        if self._client.was_left_out:
            return Fairness(False, "The dice went without your secret.")
        if self._client.own_commitment is None:
            return Fairness(True, "Dice checked: the secrets match, though none of them is yours.")
        every = "both" if len(pledges) == 2 else f"all {len(pledges)}"
        return Fairness(True, f"Dice checked: {every} secrets match, yours among them.")

    def record(self) -> GameRecord:
        self._client.transcript.fetch_missing(self.view)
        steps = list(self._client.transcript.steps(self.view))  # first, as it may add doubts
        return {**self._record_without_steps(), "steps": steps}

    def save_record(self) -> str | None:
        """Write the record into the player's `records` folder, if any, and return its path."""
        view, client = self.view, self._client
        if not client.folder:
            return None
        game = "".join(c for c in view.game[:20] if c.isascii() and (c.isalnum() or c == "-"))
        # Another server may have a table with the same id, and another player may share the folder.
        unique = commitment_to(f"{client.player_hash} {commitments_in(client.pledges(view))}")[:10]
        name = f"{time.strftime('%Y-%m-%d')}-{game}-{view.table}-{unique}.json"
        path = os.path.join(client.folder, name)
        # A client that restarted after the game knows less than the one that wrote the file.
        if not os.path.exists(path):
            make_private_folder(client.folder)
            client.transcript.fetch_missing(view)
            write_atomically(path, map(str.encode, self._record_text()))
        client.delete_receipt(view)
        return path

    def _first_doubt(self) -> str | None:
        return next(iter(self._client.doubts(self.view)), None)

    def _play_again(self) -> str | None:
        """Return what is wrong with the game or why it cannot be checked, or None if it is fair."""
        try:
            hidden = self._unchecked_steps()
        except NotARecord as why:
            return f"{NOT_CHECKED} the record {why}."
        except (Refused, ConnectionError) as why:
            return f"{NOT_CHECKED} the server did not send the steps that you missed. {why}"
        except Altered as finding:
            return self._first_doubt() or str(finding)
        if not hidden:
            return self._first_doubt()
        rolls = "roll" if hidden == 1 else "rolls"
        return self._first_doubt() or f"{NOT_CHECKED} {hidden} hidden {rolls} stayed hidden."

    def _unchecked_steps(self) -> int:
        """Play the game again, and fetch what was hidden only if it cannot be checked without."""
        view, transcript = self.view, self._client.transcript
        transcript.fetch_missing(view, with_secrets=False)
        with contextlib.suppress(Altered):  # perhaps only because a rival's action was hidden
            if not play_again(self._record_without_steps(), transcript.steps(view)):
                return 0
        transcript.fetch_missing(view)
        return play_again(self._record_without_steps(), transcript.steps(view))

    def _record_without_steps(self) -> GameRecord:
        view, client = self.view, self._client
        record = GameRecord(
            format=FORMAT,
            version=VERSION,
            table=view.table,
            game=view.game,
            rules=view.rules,
            options=view.options,
            seats=view.seats,
            repeatable=view.repeatable,
            pledges=client.pledges(view),
            own_commitment=client.own_commitment,
            steps=[],
            length=view.step,
            state=view.state,
            winners=view.winners,
            closed=view.closed,
            doubts=client.doubts(view),
        )
        if client.transcript.mine is not None:
            record["mine"] = client.transcript.mine
        return record

    def _record_text(self) -> Iterator[str]:
        """Yield the record as JSON, one step to a line, holding one step in memory at a time."""
        fields = list(self._record_without_steps().items())
        place = [key for key, _ in fields].index("steps")
        yield _json(dict(fields[:place])).removesuffix("}") + ', "steps": ['
        for count, step in enumerate(self._client.transcript.steps(self.view)):
            yield f"{',' if count else ''}\n{_json(step)}"
        # Reading the steps may have added doubts.
        rest = dict(fields[place + 1 :], doubts=self._client.doubts(self.view))
        yield "], " + _json(rest).removeprefix("{") + "\n"
