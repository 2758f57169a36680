"""A player's saved rolls and roll history, which are shared with `dy73 roll`."""

from dy73_client.local.dice import history, saved
from dy73_client.local.dice.history import HistoryEntry, HistoryError
from dy73_client.local.dice.names import RollNames


class PlayerRolls:
    """A problem with either file is reported once, and rolling goes on without the file."""

    def __init__(self) -> None:
        self.names = RollNames()
        self.entries: list[HistoryEntry] = []
        self._known_problems = {""}
        self._new_problems: list[str] = []
        self._matches_file = True  # false once a roll could not be written to the history

    def read_names(self) -> None:
        self.names, problem = saved.load()
        self._note_problem(problem)

    def read_history(self) -> None:
        try:
            if self._matches_file:
                self.entries = history.load(self._note_problem)
        except HistoryError as error:
            self._note_problem(str(error))

    def add(self, line: str, result: str) -> None:
        number = self.entries[-1].number + 1 if self.entries else 1
        entry = HistoryEntry(line, result, False, number)
        try:
            history.append([entry])
        except HistoryError as error:
            self._matches_file = False
            self._note_problem(f"Not saved to the history. {error}")
        self.entries.append(entry)

    @property
    def latest(self) -> str:
        return self.entries[-1].expression if self.entries else ""

    def starting_with(self, text: str) -> list[str]:
        """Return the distinct earlier rolls that start with `text`, newest first."""
        lines = dict.fromkeys(entry.expression for entry in reversed(self.entries))
        start = text.casefold()
        return [line for line in lines if line != text and line.casefold().startswith(start)]

    def new_problems(self) -> list[str]:
        problems, self._new_problems = self._new_problems, []
        return problems

    def _note_problem(self, problem: str) -> None:
        if problem not in self._known_problems:
            self._known_problems.add(problem)
            self._new_problems.append(problem)
