"""Keeps the steps that a client was shown, and notices if the server later changes them."""

import heapq
import threading
from collections.abc import Callable, Iterator
from itertools import groupby
from operator import itemgetter
from typing import Any

from dy73.games.secrecy import every_seat
from dy73.notices import TICK, Step
from dy73.record import RecordedStep
from dy73_client.api.replay import Replay
from dy73_client.api.step_log import StepLog
from dy73_client.api.view import View

NOT_CHECKED = "Dice not checked:"  # begins each finding that does not accuse the server
LOST_STEPS = f"{NOT_CHECKED} part of the game was played twice, as it may be after a power failure."
MAX_DOUBTS = 100


class Transcript:
    """The steps of one table. If the server sends two versions of a step, the first is kept."""

    def __init__(self, fetch_replay: Callable[[int], Replay]) -> None:
        # In a game with secrets, the seats that the latest state was shown to. Otherwise None.
        self.mine: list[int] | None = None
        self.doubts: list[str] = []  # a sentence for each sign of cheating
        self._fetch_replay = fetch_replay
        self._shown = StepLog()  # each step, followed by `mine` as it was at the time
        self._length = 0
        self._missed_steps = False
        self._replay: Replay | None = None
        self._fetching = threading.Lock()

    def add_step(self, step: Step, view: View) -> None:
        self._note_view(view)
        if step[0] > self._shown.last and not _is_empty_tick(step):
            self._shown.append((*step, self.mine))

    def add_snapshot(self, steps: list[Step], view: View) -> None:
        first_number = steps[0][0] if steps else view.step
        if first_number > self._length:
            self._missed_steps = True
        self._note_view(view)
        if undone := next(self._shown.since(view.step), None):
            self._doubt_step(f"The server took back step {undone[0]} after showing it.", view)
        sent = {step[0]: step[:4] for step in steps}
        for *shown, mine in self._shown.since(min(sent, default=view.step)):
            if mine == self.mine and shown != list(sent.get(shown[0], shown)):
                self._doubt_step(f"The server changed step {shown[0]} after showing it.", view)
        for number in sorted(sent):
            self.add_step(sent[number], view)

    def add_doubt(self, doubt: str) -> None:
        if len(self.doubts) < MAX_DOUBTS and doubt not in self.doubts:
            self.doubts.append(doubt)

    def fetch_missing(self, view: View, with_secrets: bool = True) -> None:
        """Fetch the game's replay, if it has steps or secrets that this client was not shown."""
        if self._missed_steps or (with_secrets and view.secrets and view.started):
            with self._fetching:
                if self._replay is None:
                    self._replay = self._fetch_replay(view.table)

    def steps(self, view: View) -> Iterator[RecordedStep]:
        """Yield the steps that were shown, filled in from the replay. A conflict adds a doubt."""
        replay = self._replay  # read once, as another thread may set it meanwhile
        versions = heapq.merge(
            ((step[0], "shown", step) for step in self._shown.since(0)),
            ((step[0], "replayed", step) for step in (replay.steps() if replay else ())),
            key=itemgetter(0),
        )
        for number, group in groupby(versions, itemgetter(0)):
            found: dict[str, Any] = {source: step for _, source, step in group}
            shown, replayed = found.get("shown"), found.get("replayed")
            _, seat, action, events, *_ = kept = shown or found["replayed"]
            if number >= view.step or _is_empty_tick(kept):
                continue
            # A replay shows what was hidden, so with secrets only the number and seat must match.
            fields = 2 if view.secrets else 4
            if replay and list(kept[:fields]) != list((replayed or ())[:fields]):
                self._doubt_step(f"The server changed step {number} after showing it.", view)
            step = RecordedStep(step=number, seat=seat, action=action, events=events)
            if view.secrets:
                step["mine"] = shown[4] if shown else every_seat(len(view.seats))
                if replayed and replayed[2] != action:
                    step["played"] = replayed[2]
                if replayed and replayed[3] != events:
                    step["revealed"] = replayed[3]
            yield step

    def _note_view(self, view: View) -> None:
        self.mine = view.mine if view.secrets else None
        self._length = view.step

    def _doubt_step(self, text: str, view: View) -> None:
        # A real-time game does not wait for the disk, so an honest server can lose its last steps.
        self.add_doubt(LOST_STEPS if "tick" in view.state else text)


def _is_empty_tick(step: Step) -> bool:
    return step[2] == TICK and not step[3]
