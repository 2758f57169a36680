"""A player's saved rolls and earlier rolls, which `dy73 roll` shares."""

from dy73_client.local.dice import history, saved
from dy73_client.local.dice.history import Entry, HistoryError
from dy73_client.local.dice.names import Names


class Memory:
    """Trouble with a file is told once, and rolling goes on without it."""

    def __init__(self) -> None:
        self.names = Names()
        self.entries: list[Entry] = []
        self._told = {""}
        self._untold: list[str] = []
        self._stored = True  # whether `entries` are those of the file

    def read_names(self) -> None:
        self.names, problem = saved.load()
        self._note(problem)

    def read_history(self) -> None:
        try:
            self.entries = history.load(self._note) if self._stored else self.entries
        except HistoryError as error:
            self._note(str(error))

    def add(self, line: str, result: str) -> None:
        entry = Entry(line, result, False, self.entries[-1].number + 1 if self.entries else 1)
        try:
            history.append([entry])
        except HistoryError as error:
            self._stored = False
            self._note(f"Not saved to the history. {error}")
        self.entries.append(entry)

    @property
    def latest(self) -> str:
        return self.entries[-1].expression if self.entries else ""

    def beginning(self, text: str) -> list[str]:
        """The different earlier rolls that start with `text`, newest first."""
        lines = dict.fromkeys(entry.expression for entry in reversed(self.entries))
        start = text.casefold()
        return [line for line in lines if line != text and line.casefold().startswith(start)]

    def troubles(self) -> list[str]:
        untold, self._untold = self._untold, []
        return untold

    def _note(self, problem: str) -> None:
        if problem not in self._told:
            self._told.add(problem)
            self._untold.append(problem)
