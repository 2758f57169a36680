"""Plays a verdict: each answer, its voters and its author, and then the winner in the Guide."""

import time
from collections import Counter

from dy73.games.earthling import ROUNDS, Verdict
from dy73.text import COMPUTER_NAME, join_names
from dy73_client.ui.games.earthling import contestants, pictures, script, words
from dy73_client.ui.games.earthling.contestants import Pose
from dy73_client.ui.games.earthling.guide_page import draw_guide
from dy73_client.ui.games.earthling.headline import draw_headline
from dy73_client.ui.games.earthling.script import Entry, Moment
from dy73_client.ui.games.earthling.studio import Studio, split_wing
from dy73_client.ui.kit import theme
from dy73_client.ui.kit.art.face import PORTRAIT_ROWS
from dy73_client.ui.kit.art.space import draw_confetti
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.text import counted, line_width, width, wrap
from dy73_client.ui.kit.theme import BOLD, DIM, GOLD, GREEN, PLAIN, Span
from dy73_client.ui.session.feed import Feed
from dy73_client.ui.table.board import Animation
from dy73_client.ui.table.seats import Seats

CONFETTI_SECONDS = 2.0
NAME_LIMITS = (24, 12, 6)  # tried in turn, until a list of names fits its row
ROOMY_ROWS = 16  # from which the votes have a blank row on each side
UPRIGHT_ROWS = 11  # the fewest for the question, the answer and its credits, in a narrow window


class Reveal:
    def __init__(self, verdict: Verdict, scores: list[int], seats: Seats) -> None:
        self.verdict = verdict
        self.moment = Moment("announcement", 0)
        self.began = 0.0  # when the present answer or announcement appeared
        self._part_began = 0.0
        self._scores = scores  # before this round
        self._gains: Counter[int] = Counter()  # of the authors who have been named so far
        self._seats = seats

    def play(self, feed: Feed) -> Animation:
        """Go through the script. The feed hears of nothing before the board shows it."""
        for moment in script.moments_of(self.verdict):
            before, self.moment = self.moment, moment
            if moment.part != before.part or moment.entry is not before.entry:
                self._part_began = time.perf_counter()
            if moment.entry is not before.entry or not moment.entry:
                self.began, feed.mood = self._part_began, "calm"
            if moment.part == "author" and moment.entry:
                self._credit(moment.entry, feed)
            if moment.remark:
                feed.remark(moment.remark, name=self._addressee(moment.entry))
            yield moment.seconds
        if winner := self.moment.entry:
            who = authors_of(winner, self._seats, 40)
            feed.tell(f"Round {self.verdict['round']} goes to {who}: “{winner.text}”", GOLD)
        else:
            feed.tell(f"Nobody voted in round {self.verdict['round']}.", BOLD)

    def _addressee(self, entry: Entry | None) -> str:
        """Return whom a remark names: an author, or else someone who fell for DY-73's guess."""
        people = (entry.authors or entry.voters) if entry else []
        return self._seats.name(people[0]) if people else ""

    def _credit(self, entry: Entry, feed: Feed) -> None:
        for seat in entry.authors:
            self._gains[seat] += script.points_for(entry, self.verdict["round"])
        if not entry.won:
            who = authors_of(entry, self._seats, 40)
            feed.tell(f"{who}, {words.votes(len(entry.voters))}: “{entry.text}”")

    def score(self, seat: int) -> int:
        return self._scores[seat] + min(self._gains[seat], self.moment.points_counted)

    def gain(self, seat: int) -> int:
        """Return the points that the seat has been seen to win, and has yet to be given."""
        return max(self._gains[seat] - self.moment.points_counted, 0)

    def pose(self, seat: int) -> Pose:
        moment, entry = self.moment, self.moment.entry
        if entry and moment.part in ("author", "guide") and seat in entry.authors:
            return "cheering"
        return "voting" if entry and seat in entry.voters[: moment.voters_shown] else "still"

    @property
    def embarrassed(self) -> bool:
        return self.moment.remark is words.MINE_IGNORED

    def draw(self, canvas: Canvas, studio: Studio) -> None:
        stage = studio.draw_set(canvas, contestants.rows_for(canvas, len(studio.players)))
        if not canvas.narrow:
            wing, stage = split_wing(stage)
            studio.draw_presenter(wing)
            stage = stage.inset(1, 1) if stage.height > 2 * PORTRAIT_ROWS else stage
        elif stage.height >= PORTRAIT_ROWS + UPRIGHT_ROWS:
            strip, stage = stage.split_y(PORTRAIT_ROWS)
            studio.draw_presenter_and_earth(strip)
        if self.moment.part == "guide":
            self._draw_guide(stage)
        else:
            self._draw_answer(stage, studio)

    def _draw_guide(self, stage: Canvas) -> None:
        question, entry = self.verdict["question"], self.moment.entry
        if entry:
            written = stage.clock.progress(self._part_began, script.WRITING)
            credit = f"– {authors_of(entry, self._seats, 24)}"
            draw_guide(stage, question, entry.text, credit, written)
        else:
            draw_guide(stage, question, words.BLANK_PAGE, "")

    def _draw_answer(self, stage: Canvas, studio: Studio) -> None:
        moment, entry = self.moment, self.moment.entry
        asked = wrap(self.verdict["question"], stage.width - 2)[: stage.height // 2]
        heading, stage = stage.split_y(len(asked))
        heading.fill(theme.SPACE)
        for y, line in enumerate(asked):
            heading.centre(y, line, PLAIN)
        sign, votes = stage.split_y(-1 if stage.height < ROOMY_ROWS else -3)
        votes.fill(theme.SPACE)
        title = "Double points!" if self.verdict["round"] == ROUNDS else ""
        if not entry:
            face = pictures.draw_sign(sign, title, theme.INK, studio.beat(stage))
            draw_headline(face, moment.announcement, GOLD)
            return
        title = "★ The winner ★" if entry.won else title
        face = pictures.draw_sign(sign, title, theme.PAPER, studio.beat(stage) if entry.won else 0)
        if entry.won and moment.part == "author":
            falling = stage.clock.progress(self._part_began, CONFETTI_SECONDS)
            if falling < 1:
                draw_confetti(face, falling)
        draw_headline(face, entry.text, pictures.ink_on(face).strong())
        if moment.part != "answer":
            votes.centre_spans(votes.height // 2, self._votes_line(entry, votes.width))
        if moment.part == "author":
            plate = sign.row(-1).inset(2)
            plate.centre_spans(0, self._author_line(entry, plate.width))
            plate.point(plate.width // 2, 0)

    def _votes_line(self, entry: Entry, columns: int) -> list[Span]:
        if not (voters := entry.voters[: self.moment.voters_shown]):
            return [("No votes", DIM)]
        stars = [("★", self._seats.style(seat)) for seat in voters]
        line = [*stars, (f" {words.votes(len(voters))}", BOLD)]
        names = names_if_they_fit(voters, self._seats, columns - line_width(line) - len(" from "))
        return [*line, (f" from {names}", PLAIN)] if names else line

    def _author_line(self, entry: Entry, columns: int) -> list[Span]:
        style = self._seats.style(entry.authors[0]) if entry.authors else GREEN.strong()
        points = script.points_for(entry, self.verdict["round"]) if entry.authors else 0
        each = " each" if len(entry.authors) > 1 else ""
        gain = f" +{points}{each} " if points else ""
        who = authors_of(entry, self._seats, columns - len(f" by  {gain}"))
        return [(f" by {who} ", style.inverse()), (gain, GOLD.on(theme.INK))]


def names_if_they_fit(people: list[int], seats: Seats, columns: int) -> str:
    """Name these seats in so many columns. Return "" if they cannot be made to fit."""
    for limit in NAME_LIMITS:
        if width(names := join_names([seats.name(seat, limit) for seat in people])) <= columns:
            return names
    return ""


def authors_of(entry: Entry, seats: Seats, columns: int) -> str:
    if not entry.authors:
        return COMPUTER_NAME
    also = f" with {COMPUTER_NAME}" if entry.is_guess else ""
    names = names_if_they_fit(entry.authors, seats, columns - len(also))
    return (names or counted(len(entry.authors), "Earthling")) + also
