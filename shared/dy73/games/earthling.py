"""Ask an Earthling: DY-73 asks about life on Earth, and the funniest answer goes into its Guide.

In each round everyone writes an answer in secret. The answers are then shown with no names, with
DY-73's own guess among them, and everyone votes for one that is not their own.

The server gives each question to the game as an action, so a stored game holds its own questions.
"""

import unicodedata
from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple, TypedDict

import msgspec

from dy73.games.game import sole_winner
from dy73.games.outline import AwardKind, Options, Outline
from dy73.games.rng import Rng
from dy73.games.secrecy import Secret
from dy73.games.simultaneous import SimultaneousGame
from dy73.notices import CLOCK
from dy73.refusal import Refused
from dy73.text import name_key, plain

TAUGHT = AwardKind("taught", "Leading expert", "taught DY-73 a fact", "taught DY-73 {} facts", 1.5)
FOOLED = AwardKind("fooled", "Part alien", "picked DY-73 once", "picked DY-73 {} times", 1.6)
AGREED = AwardKind("agreed", "Great minds", "shared an answer", "shared {} answers", 1.1)
EARTHLING = Outline(
    "earthling",
    "Ask an Earthling",
    (2, 12),
    turn_based=False,
    seats_per_keyboard=12,
    people_only=True,
    awards=(TAUGHT, FOOLED, AGREED),
)

ROUNDS = 4
MAX_ANSWER = 60  # characters
WRITING_SECONDS, VOTING_SECONDS = 60, 30
# The most that a screen takes to reveal the authors: for the round, and more for each answer.
VERDICT_SECONDS, SECONDS_AN_ANSWER = 9.0, 4.0
LONGEST_ABBREVIATION = 4  # an answer such as "TV" is in capitals, but is not being shouted
PASS, ANSWER, VOTE, ASK = "pass", "answer", "vote", "ask"


class Question(NamedTuple):
    text: str
    guess: str  # DY-73's own answer


class EarthlingState(TypedDict):
    round: int
    question: str  # empty until the first has been asked
    answers: list[str]  # while voting
    written: list[int | None]  # for the viewer's own seats: which of `answers` each wrote
    scores: list[int]
    chosen: list[int]
    choices: list[str | None]  # None for a seat that has not chosen, or is not the viewer's


class JudgedAnswer(TypedDict):
    text: str
    authors: list[int]  # empty if it was only DY-73's guess
    voters: list[int]


class Verdict(TypedDict):
    kind: Literal["verdict"]
    round: int
    question: str
    answers: list[JudgedAnswer]  # in the order in which they were voted on
    guess: int  # which of them is DY-73's
    winner: int | None  # which of them goes into the Guide; None if nobody voted


class Earthling(SimultaneousGame):
    outline = EARTHLING

    def __init__(self, seats: int, options: Options, dice: Rng) -> None:
        super().__init__(seats, options, dice)
        self.round = 1
        self.question = Question("", "")
        self.awaits_question = True
        self.answers: list[JudgedAnswer] = []  # while voting
        self.guess = 0  # which of `answers` is DY-73's
        self.points = [0] * seats
        self.asked = 0
        self.personal_round = self.subject = 0  # which question is about a player, and their seat

    def begin(self) -> list[Verdict]:
        self.personal_round = self.dice.roll(ROUNDS - 1) + 1  # the first is for warming up
        self.subject = self.dice.roll(self.seats) - 1
        self.opponent_seed = self.dice.roll(2**48)
        return []

    # The question

    def expects(self, action: str) -> bool:
        return _question_in(action) is not None if self.awaits_question else super().expects(action)

    def shown_server_action(self, action: str) -> str | Secret:
        return Secret([CLOCK], action, ASK) if action.startswith(ASK) else action

    def apply_server_action(self, action: str) -> Sequence[Any]:
        if (question := _question_in(action)) is None:
            return super().apply_server_action(action)
        self.question, self.awaits_question = question, False
        self.round = self.asked = self.asked + 1
        self.choice_seconds = WRITING_SECONDS
        return []

    # What players may do

    def offered(self, seat: int) -> Sequence[str]:
        if self.awaits_question:
            return ()
        if not self.answers:
            return (PASS, ANSWER)
        own = self._written_by(seat)
        return [vote for number, vote in enumerate(self._votes()) if number != own]

    def shown_actions(self, seat: int) -> Sequence[str] | Secret:
        """The vote that a seat lacks would show which answer it wrote."""
        if self.answers and seat not in self.choices:
            return Secret([seat], self.actions(seat), self._votes())
        return self.actions(seat)

    def check(self, seat: int, action: str) -> bool:
        if self.answers:
            if action in self._votes() and action not in self.offered(seat):
                raise Refused("You cannot vote for your own answer.")
            return super().check(seat, action)
        if action != PASS and plain(action).partition(" ")[0] != ANSWER:
            raise Refused(f"You cannot {action[:40]!a} now. You can: pass, or answer TEXT.")
        _text_of(action)  # which refuses a long answer
        return True

    def why_idle(self, seat: int) -> str:
        if self.answers and seat not in self.choices:
            return "You cannot vote for your own answer, and there is no other."
        return super().why_idle(seat)

    def _votes(self) -> list[str]:
        return [f"{VOTE} {number}" for number in range(len(self.answers))]

    def _written_by(self, seat: int) -> int | None:
        return next((n for n, each in enumerate(self.answers) if seat in each["authors"]), None)

    # The end of each half of a round

    def resolve(self, choices: Mapping[int, str]) -> list[Verdict]:
        if self.answers:
            return [self._count_votes(choices)]
        self._show_answers(choices)
        return []

    def _show_answers(self, choices: Mapping[int, str]) -> None:
        """Everything is sorted by its text first, so that nothing depends on who wrote what."""
        written = sorted((_text_of(action), seat) for seat, action in choices.items())
        answers: dict[str, JudgedAnswer] = {}
        for text, seat in written:
            if text:
                answer = answers.setdefault(_key(text), {"text": text, "authors": [], "voters": []})
                answer["authors"] = sorted([*answer["authors"], seat])
        guess = self.question.guess
        if answers:
            guess = _typed_like(guess, self.dice.pick(list(answers.values()))["text"])
        answers.setdefault(_key(guess), {"text": guess, "authors": [], "voters": []})
        order = self.dice.shuffled(sorted(answers))
        self.answers, self.guess = [answers[key] for key in order], order.index(_key(guess))
        self.choice_seconds, self.showing_seconds = VOTING_SECONDS, 0

    def _count_votes(self, choices: Mapping[int, str]) -> Verdict:
        answers, self.answers = self.answers, []
        for seat, action in choices.items():
            answers[int(action.split()[1])]["voters"].append(seat)
        winner = self._winner_of(answers)
        for number, answer in enumerate(answers):
            for seat in answer["authors"]:
                self.points[seat] += len(answer["voters"]) * points_a_vote(self.round)
                self.feats[seat, "answers"] += 1
                self.feats[seat, "votes won"] += len(answer["voters"])
                self.feats[seat, TAUGHT.feat] += number == winner
                self.feats[seat, AGREED.feat] += len(answer["authors"]) > 1
            if not answer["authors"]:
                self.feats.update((seat, FOOLED.feat) for seat in answer["voters"])
        self.awaits_question = self.round < ROUNDS
        if self.round == ROUNDS:
            self.winners = sole_winner(self.points)
        self.showing_seconds = VERDICT_SECONDS + SECONDS_AN_ANSWER * len(answers)
        return Verdict(
            kind="verdict",
            round=self.round,
            question=self.question.text,
            answers=answers,
            guess=self.guess,
            winner=winner,
        )

    def _winner_of(self, answers: list[JudgedAnswer]) -> int | None:
        """In a tie, a person's answer beats DY-73's guess, and the dice choose among people's."""
        merits = [(len(answer["voters"]), bool(answer["authors"])) for answer in answers]
        best = [number for number, merit in enumerate(merits) if merit == max(merits)]
        return self.dice.pick(best) if answers[best[0]]["voters"] else None

    def state(self) -> dict[str, Any]:
        return {
            "round": self.round,
            "question": self.question.text,
            "answers": [answer["text"] for answer in self.answers],
            "written": [Secret([seat], self._written_by(seat)) for seat in range(self.seats)],
            "scores": self.points[:],
            **self.turn_state(),
        }

    def is_half_over(self) -> bool:
        return 2 * (self.round - 1) >= ROUNDS

    def result(self, seat: int) -> int:
        return self.points[seat]


def points_a_vote(round_number: int) -> int:
    return 2 if round_number == ROUNDS else 1


def checked_answer(typed: str) -> str:
    """Return the answer as it will be shown, which is empty for a pass. Refuse a long one."""
    text = plain(typed)
    if len(text) > MAX_ANSWER:
        raise Refused(
            f"An answer can have at most {MAX_ANSWER} characters, and yours has {len(text)}.",
            "limit",
        )
    return text if name_key(text) else ""


def asking(question: Question) -> str:
    """Return the action by which the server asks the question."""
    return f"{ASK} {msgspec.json.encode(question).decode()}"


def _question_in(action: str) -> Question | None:
    verb, _, rest = action.partition(" ")
    try:
        return msgspec.json.decode(rest, type=Question) if verb == ASK else None
    except (msgspec.DecodeError, UnicodeError):
        return None


def _text_of(action: str) -> str:
    """Return the words of an answer, which a pass does not have."""
    return checked_answer(plain(action).partition(" ")[2])


def _key(text: str) -> str:
    """Return a key that is equal for answers which differ only in case or spacing."""
    return "".join(unicodedata.normalize("NFKC", text).casefold().split())


def _typed_like(guess: str, example: str) -> str:
    """Give the guess a player's capitals and final punctuation, so that it does not stand out."""
    if example.isupper() and len(example) > LONGEST_ABBREVIATION:
        guess = guess.upper()
    elif example[0].isupper():
        guess = guess[0].upper() + guess[1:]
    return guess + example[-1] if example[-1] in ".!" else guess
