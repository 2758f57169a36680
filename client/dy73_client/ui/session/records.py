"""The records of finished games, written on the side so that no request waits for one."""

import os
from collections.abc import Iterator

from dy73.local.home import data_home
from dy73.refusal import Refused
from dy73_client.ui.kit.app import Job


class Records:
    def __init__(self) -> None:
        self._tables: dict[Job[str | None], int] = {}  # of each that is being written

    def follow(self, job: Job[str | None], table: int) -> None:
        self._tables[job] = table

    def failures(self, table_in_sight: int | None = None) -> Iterator[str]:
        """Each once. The result of the table in sight tells of its own."""
        for job in [job for job in self._tables if job.done]:
            if self._tables.pop(job) != table_in_sight and (trouble := failure_message(job)):
                yield trouble

    def wait(self, seconds: float | None) -> bool:
        """Returns whether all have ended."""
        return all(job.ended.wait(seconds) for job in self._tables)


def records_folder() -> str:
    return os.path.join(data_home(), "records")


def failure_message(job: Job[str | None]) -> str:
    """Why the record was not kept, once that is known."""
    try:
        if job.done:
            job.result()
    except (OSError, Refused) as problem:
        cause = getattr(problem, "strerror", None) or str(problem)
        return f"The record was not kept: {cause.removesuffix('.')}."
    return ""
