"""The leaderboard, crowns and head-to-head records, which are all kept by name."""

from itertools import permutations

from dy73.games.catalogue import newest
from dy73.notices import Outcome, Rivalry, Standing
from dy73.party import CrownCount
from dy73.text import name_key
from dy73_server.store.transaction import Transaction

TOP = 100  # names listed for each game
TOP_SCORES = 10
RIVALS = 200  # head-to-head rows listed for one name

_STANDING = "SELECT game, name, played, wins, draws, best FROM standings WHERE game = ?"
_BEST = f"{_STANDING} AND best IS NOT NULL ORDER BY best DESC LIMIT ?"


class Standings:
    def __init__(self, transaction: Transaction) -> None:
        self._read, self._write = transaction.read, transaction.write

    def count(
        self, game: str, names: list[str], outcomes: list[Outcome], scores: list[int] | None
    ) -> None:
        """Add a finished game's result to the leaderboard and the head-to-head records."""
        seats = [seat for seat, outcome in enumerate(outcomes) if outcome != "unowned"]
        contest = len(seats) > 1  # in a solo game, only the score counts
        if not (contest or scores):
            return
        for seat in seats:
            name = names[seat]
            self._write(
                "INSERT INTO standings VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (game, who)"
                " DO UPDATE SET name = excluded.name, played = played + excluded.played,"
                " wins = wins + excluded.wins, draws = draws + excluded.draws,"
                " best = coalesce(max(best, excluded.best), best, excluded.best)",
                *(game, name_key(name), name, contest),
                *(contest and outcomes[seat] == "won", contest and outcomes[seat] == "drew"),
                scores[seat] if scores and outcomes[seat] != "left" else None,
            )
        for seat, other in permutations(seats, 2):
            lost, rival_lost = (outcomes[each] in ("lost", "left") for each in (seat, other))
            if not (lost and rival_lost):  # if both lost to a third player, neither beat the other
                self._write(
                    "INSERT INTO rivalries VALUES (?, ?, ?, ?, ?, ?, ?)"
                    " ON CONFLICT (who, against, game) DO UPDATE SET wins = wins + excluded.wins,"
                    " losses = losses + excluded.losses, draws = draws + excluded.draws",
                    *(name_key(names[seat]), name_key(names[other]), game, names[other]),
                    *(rival_lost, lost, lost == rival_lost),
                )

    def leaderboard(self) -> list[Standing]:
        rows = []
        for game in newest():
            rows += self._read(f"{_STANDING} ORDER BY wins DESC, played LIMIT ?", game, TOP)
            rows += self._read(_BEST, game, TOP_SCORES)
        return [
            Standing(game=game, name=name, played=played, wins=wins, draws=draws, best=best)
            for game, name, played, wins, draws, best in dict.fromkeys(rows)
        ]

    def crown(self, name: str) -> None:
        self._write(
            "INSERT INTO crowns VALUES (?, ?, 1)"
            " ON CONFLICT (who) DO UPDATE SET name = excluded.name, crowns = crowns + 1",
            *(name_key(name), name),
        )

    def crowns(self, name: str) -> int:
        [(crowns,)] = self._read("SELECT total(crowns) FROM crowns WHERE who = ?", name_key(name))
        return int(crowns)

    def most_crowned(self) -> list[CrownCount]:
        rows = self._read("SELECT name, crowns FROM crowns ORDER BY crowns DESC, who LIMIT ?", TOP)
        return [CrownCount(name=name, crowns=crowns) for name, crowns in rows]

    def career(self, name: str) -> tuple[int, int]:
        """How many games against others this name has played, and how many it has won."""
        query = "SELECT played, wins FROM standings WHERE game = ? AND who = ?"
        rows = [row for game in newest() for row in self._read(query, game, name_key(name))]
        return sum(played for played, _ in rows), sum(wins for _, wins in rows)

    def rivalry(self, name: str, rival: str) -> tuple[int, int]:
        """The name's wins and losses against the rival, over all games."""
        query = "SELECT total(wins), total(losses) FROM rivalries WHERE who = ? AND against = ?"
        [(wins, losses)] = self._read(query, name_key(name), name_key(rival))
        return int(wins), int(losses)

    def best_score(self, game: str) -> list[str | int] | None:
        """The game's record as `[name, score]`, or None if it has none."""
        for _, name, *_, best in self._read(_BEST, game, 1):
            return [name, best]
        return None

    def head_to_head(self, name: str) -> list[Rivalry]:
        query = "SELECT game, rival, wins, losses, draws FROM rivalries WHERE who = ? LIMIT ?"
        return [
            Rivalry(game=game, rival=rival, wins=wins, losses=losses, draws=draws)
            for game, rival, wins, losses, draws in self._read(query, name_key(name), RIVALS)
        ]
