"""The leaderboard and head-to-head records. They go by name, and are counted as a game ends."""

from itertools import permutations

from dy73.notices import Rivalry, Standing
from dy73.text import likeness
from dy73_server.games import GAMES
from dy73_server.store.journal import Journal

TOP = 100  # names listed for each game
TOP_SCORES = 10
RIVALS = 200

_STANDING = "SELECT game, name, played, wins, draws, best FROM standings WHERE game = ?"


class Standings:
    def __init__(self, journal: Journal) -> None:
        self._journal = journal

    def count(
        self, game: str, names: list[str], winners: list[int], scores: list[int] | None
    ) -> None:
        contest = len(names) > 1  # alone, only the score counts
        for seat, name in enumerate(names if contest or scores else ()):
            self._journal.write(
                "INSERT INTO standings VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (game, who)"
                " DO UPDATE SET name = excluded.name, played = played + excluded.played,"
                " wins = wins + excluded.wins, draws = draws + excluded.draws,"
                " best = coalesce(max(best, excluded.best), best, excluded.best)",
                *(game, likeness(name), name, contest),
                *(contest and seat in winners, contest and not winners),
                scores[seat] if scores else None,
            )
        for seat, other in permutations(range(len(names)), 2):
            won, lost = seat in winners, other in winners
            if won or lost or not winners:  # two who both lost to a third have settled nothing
                self._journal.write(
                    "INSERT INTO rivalries VALUES (?, ?, ?, ?, ?, ?, ?)"
                    " ON CONFLICT (who, against, game) DO UPDATE SET wins = wins + excluded.wins,"
                    " losses = losses + excluded.losses, draws = draws + excluded.draws",
                    *(likeness(names[seat]), likeness(names[other]), game, names[other]),
                    *(won > lost, lost > won, won == lost),
                )

    def leaderboard(self) -> list[Standing]:
        rows = []
        for game in GAMES:
            rows += self._journal.read(f"{_STANDING} ORDER BY wins DESC, played LIMIT ?", game, TOP)
            rows += self._best(game, TOP_SCORES)
        return [
            Standing(game=game, name=name, played=played, wins=wins, draws=draws, best=best)
            for game, name, played, wins, draws, best in dict.fromkeys(rows)
        ]

    def best_score(self, game: str) -> list[str | int] | None:
        for _, name, *_, best in self._best(game, 1):
            return [name, best]
        return None

    def _best(self, game: str, count: int) -> list[tuple[str, str, int, int, int, int]]:
        query = f"{_STANDING} AND best IS NOT NULL ORDER BY best DESC LIMIT ?"
        return self._journal.read(query, game, count)

    def head_to_head(self, name: str) -> list[Rivalry]:
        rows = self._journal.read(
            "SELECT game, rival, wins, losses, draws FROM rivalries WHERE who = ? LIMIT ?",
            likeness(name),
            RIVALS,
        )
        return [
            Rivalry(game=game, rival=rival, wins=wins, losses=losses, draws=draws)
            for game, rival, wins, losses, draws in rows
        ]
