"""The soak's audit of the games that everyone plays at once, and of the Guide to Earth."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from dy73.games.earthling import ANSWER, ASK, EARTHLING, VOTE
from dy73.notices import CLOCK, TICK
from dy73.text import COMPUTER_NAME, join_names
from dy73_server.games.earthling.questions import ABOUT_A_PLAYER, ABOUT_EARTH, PLAYER
from dy73_server.store.journal import LAST_ID, Journal, StoredTable
from dy73_server.store.transaction import Transaction
from soak_tables import SIMULTANEOUS, Outcome, new_play


class Entry(NamedTuple):
    question: str
    answer: str
    name: str


def count_missed_choices(journal: Journal, outcome: Outcome) -> None:
    """Count the secret turns, and the choices that people had not made when those ended."""
    outcome.secret_turns = outcome.missed_choices = 0
    for stored in _stored_games(journal, SIMULTANEOUS):
        play, seats = new_play(stored), range(len(stored.record.seats))
        for _, seat, action in stored.moves_from(0):
            if (seat, action) == (CLOCK, TICK):
                outcome.secret_turns += 1
                outcome.missed_choices += sum(bool(play.game.actions(each)) for each in seats)
            play.take(seat, action)


def audit_guide(database: Transaction, outcome: Outcome) -> None:
    """Check that the Guide holds each round's winner once, and that no question came too soon."""
    games = list(_stored_games(Journal(database), [EARTHLING.name]))
    earned = Counter(entry for stored in games for entry in _winners(stored, outcome.problems))
    held = Counter(Entry(*row) for row in database.read("SELECT question, answer, name FROM guide"))
    outcome.problems += [f"The Guide lacks {entry}." for entry in (earned - held).elements()]
    outcome.problems += [f"The Guide has an extra {entry}." for entry in (held - earned).elements()]
    asked = Counter(question for stored in games for question in _questions(stored))
    outcome.problems += question_problems(asked)
    outcome.guide_summary = (
        f"{held.total():,} entries; {asked.total():,} questions asked, {len(asked):,} different"
    )


def question_problems(asked: Counter[str]) -> Iterator[str]:
    """Tables ask at the same time, so this checks the counts that any fair order would leave."""
    lists = [[question.text for question in each] for each in (ABOUT_EARTH, ABOUT_A_PLAYER)]
    if len(asked) < min(asked.total(), sum(map(len, lists))):
        yield "A question came twice before all had been asked."
    elif any(max(counts) - min(counts) > 1 for counts in ([asked[q] for q in qs] for qs in lists)):
        yield "A question came again before the rest of its list had."


def _stored_games(journal: Journal, games: list[str]) -> Iterator[StoredTable]:
    for number, _, record in journal.finished_before(None, LAST_ID):
        if record.game in games and (stored := journal.finished_table(number)):
            yield stored


def _winners(stored: StoredTable, problems: list[str]) -> Iterator[Entry]:
    """Yield what each round should have put in the Guide, going by the stored answers and votes.

    The rules are trusted only for the order of the answers and for breaking a tie.
    """
    names, play = [name for name, *_ in stored.record.seats], new_play(stored)
    written: dict[int, str] = {}
    votes: Counter[int] = Counter()
    for _, seat, action in stored.moves_from(0):
        shown = play.game.state()
        verb, _, rest = action.partition(" ")
        if verb == ASK:
            written, votes = {}, Counter()
        elif verb == ANSWER:
            written[seat] = _squashed(rest)
        elif verb == VOTE:
            votes[int(rest)] += 1
        for verdict in play.take(seat, action):
            if not votes:
                continue
            if votes[verdict["winner"]] < max(votes.values()):
                problems.append(f"An answer with too few votes won {shown['question']!r}.")
                continue
            answer = shown["answers"][verdict["winner"]]
            authors = [
                names[each] for each in sorted(written) if written[each] == _squashed(answer)
            ]
            yield Entry(shown["question"], answer, join_names(authors) or COMPUTER_NAME)


def _squashed(text: str) -> str:
    return text.lower().replace(" ", "")


def _questions(stored: StoredTable) -> Iterator[str]:
    """Yield the game's questions as they are listed, with no player's name filled in."""
    listed = {
        question.text.replace(PLAYER, name): question.text
        for question in (*ABOUT_EARTH, *ABOUT_A_PLAYER)
        for name, *_ in stored.record.seats
    }
    play = new_play(stored)
    for _, seat, action in stored.moves_from(0):
        play.take(seat, action)
        if action.startswith(ASK):
            yield listed[play.game.state()["question"]]
