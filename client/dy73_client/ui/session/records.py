"""The records of finished games, written on the side so that no request waits for one."""

import os
from typing import TYPE_CHECKING

from dy73.local.home import data_home
from dy73.refusal import Refused
from dy73_client.ui.kit.app import App, Job

if TYPE_CHECKING:
    from dy73_client.api.player import Player


class Records:
    def __init__(self, app: App) -> None:
        self._app = app
        self._writing: dict[Job[str | None], int] = {}  # with the table of each

    def keep(self, player: "Player", table: int) -> Job[str | None]:
        job = self._app.start(player.save_record, in_order=False)
        self._writing[job] = table
        return job

    def tend(self, table_in_sight: int | None) -> None:
        """Tell of a record that has failed since the player left its result."""
        for job in [job for job in self._writing if job.done]:
            if self._writing.pop(job) != table_in_sight and (trouble := unkept(job)):
                self._app.notify(trouble)

    def settle(self, seconds: float) -> bool:
        """Wait for those being written. Returns whether all have ended."""
        return all(job.ended.wait(seconds) for job in self._writing)


def records_folder() -> str:
    return os.path.join(data_home(), "records")


def unkept(job: Job[str | None]) -> str:
    """Why the record was not kept, once that is known."""
    try:
        if job.done:
            job.result()
    except (OSError, Refused) as problem:
        cause = getattr(problem, "strerror", None) or str(problem)
        return f"The record was not kept: {cause.removesuffix('.')}."
    return ""
