"""The board of Ask an Earthling. It knows which part of a round is on, and who has the device."""

import time
from functools import partial
from typing import Literal

from dy73.games.earthling import ANSWER, MAX_ANSWER, PASS, ROUNDS, VOTE, EarthlingState, Verdict
from dy73.refusal import Refused
from dy73_client.ui.games.earthling import words, writing
from dy73_client.ui.games.earthling.contestants import Contestant, Pose
from dy73_client.ui.games.earthling.guide_page import draw_guide
from dy73_client.ui.games.earthling.results import ResultsScreen, draw_round
from dy73_client.ui.games.earthling.reveal import Reveal, authors_of
from dy73_client.ui.games.earthling.script import MOST_ANSWERS, entries_of
from dy73_client.ui.games.earthling.shapes import SHAPES
from dy73_client.ui.games.earthling.studio import Studio, Timer
from dy73_client.ui.games.earthling.voting import Ballot, Marks
from dy73_client.ui.games.earthling.writing import Draft
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.hints import Hint, Hints
from dy73_client.ui.kit.keys import ARROWS, command
from dy73_client.ui.kit.text import counted, width
from dy73_client.ui.kit.theme import DIM, Span
from dy73_client.ui.table.board import Animation, CheckedView, Controls
from dy73_client.ui.table.playback import turn_end
from dy73_client.ui.table.simultaneous import SimultaneousBoard

Phase = Literal["writing", "voting", "judged"]
LAST_MOMENT = 1.0  # with this many seconds left, whatever has been typed is sent
TYPING_PAUSE = 1.0  # after that, keys are dropped until the player has stopped for this long
CHAT_KEYS = ("tab", "pageup")  # the only ones that the table keeps while a player writes
HIGHLIGHT_SIZE = 90, 20


class EarthlingBoard(SimultaneousBoard[EarthlingState, Verdict]):
    shapes = SHAPES
    reveal: Reveal | None = None
    draft: Draft | None = None  # of the player who has the device, while they are to write
    _part: tuple[object, ...] = ()  # changes when the round moves on
    _turn: tuple[object, ...] = ()  # changes then too, and when the device is to change hands
    _timer: Timer | None = None
    _overrun_until = 0.0

    def jump(self, latest: CheckedView) -> None:
        super().jump(latest)
        state = self.state
        self.reveal = None
        part = (self.phase, state["round"], state["question"], state["answers"])
        if part != self._part:
            if self._part and self.phase == "voting":
                self.feed.remark(words.VOTING if state["answers"][1:] else words.ALL_PASSED)
            self._part, self._began, self._timer = part, time.perf_counter(), None
        if (part, self.chooser) != self._turn:
            if self.draft and self.draft.length and not self.draft.sent:
                self._overrun_until = time.perf_counter() + TYPING_PAUSE
            self._turn, self.draft = (part, self.chooser), None
            self.ballot = Ballot(state["answers"][:MOST_ANSWERS])
            self._handing_over = self.shared and self.chooser is not None
            if not self._handing_over:
                self._start_turn()
        if deadline := turn_end(self.view):
            longest = self._timer.seconds if self._timer else 0
            self._timer = Timer(deadline, max(deadline - time.perf_counter(), longest))
        else:
            self._timer = None

    def _start_turn(self) -> None:
        self._handing_over = False
        if self.phase == "writing" and (seat := self.chooser) is not None:
            self.draft = Draft(
                f"{self.seats.name(seat)}'s answer to question {self.state['round']}"
            )

    @property
    def phase(self) -> Phase:
        if self.state["answers"]:
            return "voting"
        judged = self.events and self.events[-1]["round"] == self.state["round"]
        return "judged" if judged else "writing"

    def animate(self, events: list[Verdict]) -> Animation:
        self.draft, self._turn, self._handing_over = None, (), False
        scores = self.state["scores"]
        for verdict in events[-ROUNDS:]:
            self.reveal = reveal = Reveal(verdict, scores, self.seats)
            yield from reveal.play(self.feed)
            scores = [reveal.score(seat) for seat in range(len(scores))]

    # Drawing

    def draw(self, canvas: Canvas) -> None:
        studio = self._studio()
        if self.reveal:
            self.reveal.draw(canvas, studio)
        elif self.phase == "judged":
            draw_round(canvas, studio, self.events[-1], self.seats)
        elif self.phase == "voting":
            self.ballot.draw(canvas, studio, self._marks(), self._banner())
        else:
            self._draw_desk(writing.draw_question(canvas, studio))

    def _studio(self) -> Studio:
        state, reveal = self.state, self.reveal
        players = [self._contestant(seat) for seat in range(len(self.view.seats))]
        studio = Studio(
            state["question"], state["round"], players, "calm", self._began, self._timer
        )
        if not reveal:
            return studio
        return studio._replace(mood=self.feed.mood, began=reveal.began, blush=reveal.embarrassed)

    def _contestant(self, seat: int) -> Contestant:
        name, colour = partial(self.seats.name, seat), self.seats.colour(seat)
        crowned = self.seats.wears_crown(seat)
        if reveal := self.reveal:
            score, gain = reveal.score(seat), reveal.gain(seat)
            return Contestant(name, colour, reveal.pose(seat), score, gain, crowned)
        pose: Pose = "still"
        if self.seats.has_won(seat):
            pose = "cheering"
        elif seat in self.state["chosen"]:
            pose = "ready"
        elif self.view.presence[seat] in ("away", "left"):
            pose = "away"
        elif self.view.seat_actions[seat]:
            pose = "thinking"
        return Contestant(name, colour, pose, self.state["scores"][seat], crowned=crowned)

    def _draw_desk(self, desk: Canvas) -> None:
        seat, mine = self.chooser, self.view.mine
        if seat is not None and self.draft:
            owner = f"{self.seats.name(seat)}'s answer" if self.shared else "Your answer"
            self.draft.draw(desk, owner, self.seats.style(seat))
        elif seat is not None:
            over_to = f"Over to {self.seats.name(seat)}"
            writing.draw_notice(desk, over_to, "Everyone else, look away!", self.seats.style(seat))
        elif len(mine) == 1 and (choice := self.state["choices"][mine[0]]):
            sent = f"“{choice.removeprefix(ANSWER).strip()}”"
            if choice == PASS or width(sent) > desk.width - 2:
                sent = "You passed. Nobody can tell." if choice == PASS else "Keep a straight face."
            writing.draw_notice(desk, "Sent √", sent, self.seats.style(mine[0]))
        elif self.state["question"]:
            done = f"{len(self.state['chosen'])} of {len(self.view.seats)}"
            writing.draw_notice(desk, "", f"The experts are writing: {done} done.", DIM)

    def _marks(self) -> Marks:
        """Return the secrets that may be shown: at a shared device, those of whoever has it."""
        state, mine = self.state, self.view.mine
        ballots = {f"{VOTE} {number}": number for number in range(len(self.ballot.answers))}
        votes = [ballots.get(choice or "") for choice in state["choices"]]
        if not mine:
            cast: dict[int, list[Span]] = {}
            for voter, number in enumerate(votes):
                if number is not None:
                    cast.setdefault(number, []).append(("★", self.seats.style(voter).inverse()))
            return Marks(votes=cast)
        seat = self.chooser if self.shared else mine[0]
        if seat is None or self._handing_over:
            return Marks()
        return Marks(state["written"][seat], votes[seat], self._may_vote)

    def _banner(self) -> Span | None:
        if not self._handing_over or (seat := self.chooser) is None:
            return None
        return f" Over to {self.seats.name(seat, 16)} ", self.seats.style(seat).inverse()

    def draw_prompt(self, line: Canvas) -> None:
        touch = line.look.touch
        if self._handing_over:
            request = "Others, look away! Then " + ('tap "my turn".' if touch else "press Space.")
        elif self.phase == "voting":
            request = "Tap your favourite, then vote." if touch else "Vote for your favourite."
        else:
            request = "Write the funniest answer that you can."
        self.draw_request(line, request)

    def draw_highlight(self, canvas: Canvas) -> None:
        """Draw the answer that had the most votes. Among equals, a person's comes first."""
        winners = [(entry, each) for each in self.events for entry in entries_of(each) if entry.won]
        if not winners or canvas.height < 4:
            return
        best, verdict = max(winners, key=lambda pair: (len(pair[0].voters), bool(pair[0].authors)))
        credit = f"– {authors_of(best, self.seats, 14)}, {words.votes(len(best.voters))}"
        book = canvas.middle(*HIGHLIGHT_SIZE)
        draw_guide(book, verdict["question"], best.text, credit, title="The answer of the game")

    def status(self) -> str:
        number = self.reveal.verdict["round"] if self.reveal else self.state["round"]
        return "Last round: double" if number == ROUNDS else f"Round {number} of {ROUNDS}"

    def score(self, seat: int) -> str:
        points = self.reveal.score(seat) if self.reveal else self.state["scores"][seat]
        return counted(points, "point")

    def verdict(self) -> str:
        if self.view.closed or len(self.view.winners) != 1:
            return super().verdict()
        return f"{self.seats.winner_names()} wins, and is Earth's leading expert!"

    # Keys

    @property
    def _may_vote(self) -> bool:
        voting = self.phase == "voting" and not (self.reveal or self._handing_over)
        return voting and self.chooser is not None

    @property
    def _has_results(self) -> bool:
        return bool(self.events) and not self.reveal and self.phase != "voting"

    def hints(self) -> Hints:
        touch, writing_now = self.look.touch, self.phase == "writing"
        hints: Hints = []
        if self.draft:
            hints = self.draft.hints(touch)
        elif self._handing_over:
            # In a vote this is not the big button, or a double tap on "vote" would press it too,
            # and show which answer the next player wrote.
            hints = [Hint("Space", "my turn", main=writing_now, starts_typing=writing_now)]
        elif self._may_vote:
            vote = [] if self.ballot.selected is None else [Hint("Enter", "vote", main=True)]
            hints = [Hint("↑↓", "choose"), *vote]
        elif self.ballot.scrolls:
            hints = [Hint("↑↓", "scroll")]
        if self._has_results:
            key = "A" if self.view.over else "PgDn" if touch else "↑↓"
            brief = self.view.over and not touch
            hints.append(Hint(key, "answers" if brief else words.WHO_WROTE_WHAT))
        return hints

    def captures(self, key: str) -> bool:
        if self.reveal:
            return False
        if self.view.over:
            return command(key) == "a" and self._has_results
        if key == "esc":
            return bool(self.draft and self.draft.editor.text)
        about_to_write = self._handing_over and self.phase == "writing"
        return bool(self.draft or about_to_write or self._overrunning(key)) and key not in CHAT_KEYS

    def _overrunning(self, key: str) -> bool:
        """Whether the key is the rest of an answer that has been sent, which must not be chat."""
        return time.perf_counter() < self._overrun_until and key not in (*ARROWS, "enter")

    def press(self, key: str, controls: Controls) -> None:
        if self._overrunning(key):
            self._overrun_until = time.perf_counter() + TYPING_PAUSE
        elif self._has_results and (self.view.over or key in ("up", "down", "pagedown")):
            controls.session.app.show(self.results_screen())
        elif self._handing_over:
            if key == " ":
                self._start_turn()
        elif self.draft:
            self._type(self.draft, key, controls)
        elif self._may_vote and key in ARROWS:
            self.ballot.move(key, self._marks().own)
        elif self._may_vote and key == "enter" and self.ballot.selected is not None:
            self.choose(f"{VOTE} {self.ballot.selected}", controls)
        elif key in ("up", "down"):
            self.scroll(1 if key == "down" else -1)

    def _type(self, draft: Draft, key: str, controls: Controls) -> None:
        try:
            action = draft.press(key)
        except Refused as refusal:
            controls.session.app.notify(str(refusal))
        else:
            if action:
                self._send(draft, action, controls)

    def _send(self, draft: Draft, action: str, controls: Controls) -> bool:
        """Send the draft's action, and return whether it was accepted."""
        draft.sent = True  # already, because `update` runs while the reply is awaited
        draft.sent = self.choose(action, controls)
        return draft.sent

    def scroll(self, rows: int) -> None:
        self.ballot.scroll(rows)

    def update(self, controls: Controls) -> None:
        """Send what has been typed just before the time runs out."""
        draft, timer, session = self.draft, self._timer, controls.session
        if not (draft and timer and timer.left <= LAST_MOMENT and session.player.connected):
            return
        if draft.sent or draft.timed_out:
            return
        draft.timed_out = True
        if text := draft.what_fits():
            self._overrun_until = time.perf_counter() + TYPING_PAUSE
            if self._send(draft, f"{ANSWER} {text}", controls):
                too_long = draft.length > MAX_ANSWER
                session.app.notify(words.CUT_SHORT if too_long else words.SENT_FOR_YOU)

    def results_screen(self) -> ResultsScreen:
        part = self._part
        return ResultsScreen(
            self.events[-ROUNDS:], self.seats, self._timer, overtaken=lambda: self._part != part
        )
