"""A game that has ended: the check of its dice, and its record."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from dy73.commit_reveal import caveats, check_secrets
from dy73.record import GameRecord
from dy73.refusal import Refused
from dy73_client.api.commit_reveal import CommitRevealClient
from dy73_client.api.replay import Replay
from dy73_client.api.transcript import NOT_CHECKED
from dy73_client.api.view import View


class Fairness(NamedTuple):
    sound: bool  # the game, played again from its secrets, went as it was shown
    text: str


@dataclass(frozen=True)
class FinishedGame:
    """It can be used after its player has moved on to another table."""

    view: View
    _witness: CommitRevealClient
    _fetch: Callable[[int], Replay]

    def fairness(self) -> Fairness:
        """Check the secrets, and play the game again by the rules. A long game takes a while."""
        witness, view = self._witness, self.view
        pledges = witness.pledges(view)
        problem = next(iter(witness.doubts(view)), None) or check_secrets(pledges)
        if problem := problem or self._play_again():
            return Fairness(False, problem)
        if notes := caveats(pledges, view.repeatable):
            return Fairness(view.repeatable, notes[0])
        if witness.was_left_out:
            return Fairness(False, "The dice went without your secret.")
        if not witness.gave_its_secret:
            return Fairness(True, "Dice checked: the secrets match, though none of them is yours.")
        every = "both" if len(pledges) == 2 else f"all {len(pledges)}"
        return Fairness(True, f"Dice checked: {every} secrets match, yours among them.")

    def record(self) -> GameRecord:
        return self._witness.record(self.view, self._fetch)

    def save_record(self) -> str | None:
        return self._witness.keep(self.view, self._fetch)

    def _play_again(self) -> str | None:
        """What is wrong, or why the game could not be checked."""
        # Not sooner: the rules of every game are slow to load, and the first screen needs none.
        from dy73.games.verify import Altered, NotARecord, play_again

        witness, view = self._witness, self.view
        try:
            for secrets in (False, True):  # the server is asked only for what is really missing
                witness.transcript.complete(view, self._fetch, secrets)
                hidden = play_again(witness.outline(view), witness.transcript.steps(view))
                if not hidden:
                    break
        except NotARecord as why:
            return f"{NOT_CHECKED} the record {why}."
        except (Refused, ConnectionError) as why:
            return f"{NOT_CHECKED} the server did not send the steps that you missed. {why}"
        except Altered as finding:
            return next(iter(witness.doubts(view)), str(finding))
        unseen = f"{NOT_CHECKED} {hidden} hidden roll{'s' * (hidden != 1)} stayed hidden."
        return next(iter(witness.doubts(view)), unseen if hidden else None)
