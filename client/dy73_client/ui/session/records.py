"""Tracks the records of finished games while other threads write them."""

import os

from dy73.local.home import data_home
from dy73.refusal import Refused
from dy73_client.ui.kit.app import Job

RecordJob = Job[str | None]  # its result is the record's path


class PendingRecords:
    def __init__(self) -> None:
        self._tables: dict[RecordJob, int] = {}

    def add(self, job: RecordJob, table: int) -> None:
        self._tables[job] = table

    def failures(self, table_on_screen: int | None = None) -> list[str]:
        """Return each new failure's message. The table on screen reports its own, so skip it."""
        ended = {job: self._tables.pop(job) for job in list(self._tables) if job.done}
        messages = [failure_message(job) for job in ended if ended[job] != table_on_screen]
        return [message for message in messages if message]

    def wait(self, seconds: float | None) -> bool:
        """Wait for the writing to end, and return whether it has."""
        return all(job.ended.wait(seconds) for job in self._tables)


def records_folder() -> str:
    return os.path.join(data_home(), "records")


def failure_message(job: RecordJob) -> str:
    """Return why the record could not be written, or "" if it has not failed."""
    try:
        if job.done:
            job.result()
    except (OSError, Refused) as problem:
        cause = getattr(problem, "strerror", None) or str(problem)
        return f"The record was not kept: {cause.removesuffix('.')}."
    return ""
