"""The steps that a client was shown at one table, held against what the server says later."""

import heapq
import threading
from collections.abc import Callable, Iterator
from itertools import groupby
from operator import itemgetter
from typing import Any

from dy73.notices import TICK, Step
from dy73.record import RecordedStep
from dy73_client.api.replay import Replay
from dy73_client.api.step_log import StepLog
from dy73_client.api.view import View

NOT_CHECKED = "Dice not checked:"  # how a finding begins when it accuses nobody
LOST_STEPS = f"{NOT_CHECKED} part of the game was played twice, as it may be after a power failure."

_NUMBER = itemgetter(0)


class Transcript:
    """Where two accounts of a step differ, it keeps the one that was shown first."""

    def __init__(self, doubt: Callable[[str], None]) -> None:
        self.mine: list[int] | None = None  # in a game with secrets, who was shown the latest state
        self._doubt = doubt
        self._shown = StepLog()  # each step, followed by `mine` as it then was
        self._length = 0
        self._missed_steps = False
        self._replay: Replay | None = None
        self._fetching = threading.Lock()

    def saw(self, step: Step, view: View) -> None:
        self.mine, self._length = view.mine if view.secrets else None, view.step
        if step[0] > self._shown.last and not _quiet(step):
            self._shown.append((*step, self.mine))

    def saw_snapshot(self, steps: list[Step], view: View) -> None:
        self._missed_steps |= (steps[0][0] if steps else view.step) > self._length
        self.mine, self._length = view.mine if view.secrets else None, view.step
        if undone := next(self._shown.since(view.step), None):
            self._unmade(f"The server took back step {undone[0]} after showing it.", view)
        told = {step[0]: step[:4] for step in steps}
        for *shown, mine in self._shown.since(min(told, default=view.step)):
            if mine == self.mine and shown != list(told.get(shown[0], shown)):
                self._changed(shown[0], view)
        for number in sorted(told):
            self.saw(told[number], view)

    def complete(self, view: View, fetch: Callable[[int], Replay], secrets: bool = True) -> None:
        """Get the game's replay, if that holds steps, or `secrets`, that were not shown."""
        if self._missed_steps or (secrets and view.secrets and view.started):
            with self._fetching:
                if self._replay is None:
                    self._replay = fetch(view.table)

    def steps(self, view: View) -> Iterator[RecordedStep]:
        """Reading them may add doubts."""
        replay = self._replay  # which another thread may fetch meanwhile
        told = () if replay is None else replay.steps()
        accounts = heapq.merge(
            ((step[0], "shown", step) for step in self._shown.since(0)),
            ((step[0], "told", step) for step in told),
            key=_NUMBER,
        )
        for number, group in groupby(accounts, _NUMBER):
            found: dict[str, Any] = {source: step for _, source, step in group}
            shown, replayed = found.get("shown"), found.get("told")
            _, seat, action, events, *_ = first = found["shown" if shown else "told"]
            if number >= view.step or _quiet((number, seat, action, events)):
                continue
            agreed = 2 if view.secrets else 4  # the replay shows what was hidden
            if replay is not None and list(first[:agreed]) != list((replayed or ())[:agreed]):
                self._changed(number, view)
            step = RecordedStep(step=number, seat=seat, action=action, events=events)
            if view.secrets:
                step["mine"] = shown[4] if shown else list(range(len(view.seats)))
                if replayed and replayed[2] != action:
                    step["played"] = replayed[2]
                if replayed and replayed[3] != events:
                    step["revealed"] = replayed[3]
            yield step

    def _changed(self, number: int, view: View) -> None:
        self._unmade(f"The server changed step {number} after showing it.", view)

    def _unmade(self, doubt: str, view: View) -> None:
        """An honest server can lose the latest steps of Snake, which does not wait for the disk."""
        self._doubt(LOST_STEPS if "tick" in view.state else doubt)


def _quiet(step: Step) -> bool:
    return step[2] == TICK and not step[3]
