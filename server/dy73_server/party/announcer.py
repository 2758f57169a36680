"""Decides what DY-73 says to the party between games. The words are in `lines` and `answers`.

A party plays in legs of `LEG_GAMES` games, and each leg ends with a podium. A member whose `player`
is None is DY-73 itself.
"""

import random
from collections.abc import Iterator
from typing import Protocol

from dy73.party import LEG_GAMES
from dy73.speech import Lines, Speaker
from dy73.text import join_names
from dy73_server.games.catalogue import GAMES
from dy73_server.party import answers, facts, lines, subjects, voyage
from dy73_server.party.facts import MAX_NAMES_PER_SENTENCE
from dy73_server.party.messages import Situation
from dy73_server.party.points import Finisher
from dy73_server.party.quotations import Quotation, Quotations
from dy73_server.store.records import Member, PartyRecord

MAX_LINES_PER_LEG = 1000  # each is stored to avoid repeats, so after this many DY-73 keeps quiet
DAY_SECONDS = 24 * 3600
LONG_AWAY_DAYS = 2
DROUGHT_GAMES = 4  # DY-73 mentions a run of this many games without a win
RIVALRY_GAMES = 5  # DY-73 mentions two rivals' score once it adds up to this
ASIDE_CHANCE = 0.6  # how often a drought or a rivalry is mentioned instead of just the winner

Topic = tuple[Lines, dict[str, object]]  # some lines, and the facts to fill them with


class Careers(Protocol):
    """Everyone's results on this server, over all evenings."""

    def career(self, name: str, /) -> tuple[int, int]:
        """Return the games played and the games won."""

    def rivalry(self, name: str, rival: str, /) -> tuple[int, int]:
        """Return the wins and the losses against the rival."""

    def crowns(self, name: str, /) -> int:
        """Return how many legs this name has won."""

    def crown(self, name: str, /) -> None:
        """Record that this name has won a leg."""


class Announcer:
    def __init__(
        self, record: PartyRecord, careers: Careers, quotations: Quotations, rng: random.Random
    ) -> None:
        self._record = record
        self._careers = careers
        self._quotations = quotations
        self._rng = rng
        self._unsent: list[str] = []

    def take_lines(self) -> list[str]:
        """Return what DY-73 has said since the last call."""
        taken, self._unsent = self._unsent, []
        return taken

    def greet(self, member: Member, date: float, *, known: bool, late: bool, alone: bool) -> None:
        """Greet a member who has just arrived, and suggest a game if they are `alone`.

        `date` is the time now, in seconds since 1970. A `late` member has to watch the game under
        way, and a `known` one has been in the party before.
        """
        days = int((date - member.last_played) // DAY_SECONDS)
        if late:
            greetings = lines.LATECOMER
        elif member.last_played and days >= LONG_AWAY_DAYS:
            greetings = lines.LONG_AWAY
        elif known or self._careers.career(member.name)[0]:
            greetings = lines.BACK
        else:
            greetings = lines.FIRST_VISIT
        greeting = self._pick(greetings, name=member.name, days=days)
        self._say(greeting, self._pitch() if alone and not self._record.under_way else "")

    def say_goodbye(self, member: Member) -> None:
        self._say(self._pick(lines.GOODBYE, name=member.name))

    def introduce(self, game: str, benched: list[Member]) -> None:
        """Announce the game that is starting. `benched` are the members who get no seat in it."""
        if GAMES[game].outline.drop_in:
            openings = lines.INTERVAL
        elif 0 < len(benched) <= MAX_NAMES_PER_SENTENCE:
            openings = lines.NO_ROOM
        elif len(self._record.played) == LEG_GAMES - 1:
            openings = lines.FINAL
        else:
            openings = lines.OPENING
        names = join_names([member.name for member in benched[:MAX_NAMES_PER_SENTENCE]])
        times = facts.worth_of_final(self._record)
        self._say(self._pick(openings, game=GAMES[game].title, names=names, times=times))
        if openings is lines.OPENING:  # for a party that votes too quickly to hear one in the room
            self._quote(self._quotations.unasked(self._record))

    def quote_when_due(self, situation: Situation, present: list[Member]) -> float:
        """Quote from the Guide to Earth if it is time to. Return when to call this again."""
        names, quotations = [member.name for member in present], self._quotations
        quotations.observe(situation, names, bool(self._unsent), bool(self._record.votes))
        if situation.now >= quotations.due:
            self._quote(quotations.unasked(self._record))
        return quotations.due

    def sum_up(self, finishers: list[Finisher], people: int) -> None:
        """Comment on a game, and suggest the next. `finishers` is empty if it was closed early."""
        remarks = (self._pick(topic, **known) for topic, known in self._topics(finishers))
        remark = next(filter(None, remarks), "")
        record = self._record
        played = len(record.played)
        if finishers:
            self._quotations.note_result(played)
        if finishers and played == 0:  # the leg is over, and its podium comes next
            self._say(remark)
            self._say(self._remark_on_voyage(people))
        elif finishers and played == LEG_GAMES - 1 and not voyage.points_are_hidden(record):
            self._say(remark, self._news())
            standings, times = facts.standings(record), facts.worth_of_final(record)
            self._say(self._pick(lines.STANDINGS, standings=standings, times=times), self._pitch())
        elif finishers and (news := self._news()):
            self._say(remark)
            self._say(news, self._pitch())
        else:
            self._say(remark, self._pitch())

    def _news(self) -> str:
        """Return any news that the latest game secretly counted triple, or completed the errand."""
        record = self._record
        if voyage.twist_of(record).secret_worth(len(record.played), record) > 1:
            return self._pick(lines.UNDER_THE_CUP)
        if record.errand.gained and not record.errand.share_left:
            return self._pick(lines.ERRAND_DONE)
        return ""

    def _remark_on_voyage(self, people: int) -> str:
        """Return a remark on whether the leg has brought the ship to its next stop."""
        record, errand = self._record, voyage.errand_of(self._record)
        if record.moved_on:
            return self._pick(lines.MOVING_ON)
        if errand is None:
            return ""
        return self._pick(lines.STAYING, n=errand.remaining(record.errand, people))

    def answer(self, asker: Member, text: str, playing: str | None, people: int) -> None:
        """Answer a line of chat, if it is addressed to DY-73."""
        record, subject = self._record, subjects.subject(text)
        if subject is None:
            return
        if subject is answers.EARTH and self._quote(self._quotations.asked_for(record)):
            return
        if subject is answers.EARTH and self._quotations.guide_is_empty():
            subject = answers.EMPTY_GUIDE
        game = subjects.game_in(text) or playing
        if not game and record.played and subjects.refers_back(text):
            game = record.played[-1]
        subject = facts.fitting_answers(subject, record, playing, game)
        known = {"name": asker.name, **facts.for_answers(record, game, people)}
        # `_pick` never repeats a sentence, so a repeated answer needs a prefix to make it new.
        for prefix in ("", *answers.AGAIN):
            replies = Lines(subject.mood, *(prefix + each for each in subject.templates))
            if reply := self._pick(replies, **known):
                self._say(reply)
                return

    def _topics(self, finishers: list[Finisher]) -> Iterator[Topic]:
        """Yield everything true that could be said of a result, the most interesting first."""
        podium = self._record.podium
        winners = [finisher for finisher in finishers if finisher.result.won]
        if not finishers:
            yield lines.NO_SCORE, {}
        elif podium and not self._record.played:  # this game ended the leg
            best = podium[0]
            if best["colour"] is None:  # only DY-73 has no colour
                yield lines.MY_LEG, {}
            else:
                yield lines.LEG_ROLLED if self._record.decider else lines.LEG_WON, dict(best)
        elif len(winners) == 1:
            yield from self._topics_about(winners[0], finishers)
        else:
            yield lines.SHARED_WIN if winners else lines.DRAW, {}

    def _topics_about(self, winner: Finisher, finishers: list[Finisher]) -> Iterator[Topic]:
        member, is_computer = winner.member, winner.member.player is None
        name: dict[str, object] = {"name": member.name}
        if not is_computer and self._careers.career(member.name)[1] == 1:
            yield lines.FIRST_WIN, name
        if member.streak >= 2:
            yield lines.MY_STREAK if is_computer else lines.STREAK, name | {"n": member.streak}
        if not is_computer and winner.streak_before <= -DROUGHT_GAMES:
            yield lines.DROUGHT_OVER, name | {"n": -winner.streak_before}
        losers = [finisher.member for finisher in finishers if finisher is not winner]
        asides = [topic for loser in losers for topic in self._asides(member, loser)]
        if asides and self._rng.random() < ASIDE_CHANCE:
            yield self._rng.choice(asides)
        yield lines.MY_WIN if is_computer else lines.WIN, name

    def _asides(self, winner: Member, loser: Member) -> Iterator[Topic]:
        """Yield remarks about a loser's run without a win, and their rivalry with the winner."""
        if loser.player is not None and loser.streak <= -DROUGHT_GAMES:
            yield lines.DROUGHT, {"name": loser.name, "n": -loser.streak}
        wins, losses = self._careers.rivalry(winner.name, loser.name)
        if winner.player is not None and wins + losses >= RIVALRY_GAMES:
            score = {"name": winner.name, "rival": loser.name, "wins": wins, "losses": losses}
            yield lines.MY_RIVAL if loser.player is None else lines.RIVALS, score

    def _quote(self, quotation: Quotation | None) -> bool:
        """Say the quotation, if there is one. Return whether anything was said."""
        if quotation and (sentence := self._pick(quotation.wordings, **quotation.facts)):
            self._quotations.note_quoted(quotation, sentence, self._record)
            self._say(sentence)
            return True
        return False

    def _pitch(self) -> str:
        """Return a sentence that suggests the proposed game."""
        game, mood = GAMES[self._record.proposal.game], self._record.mood
        pitches = Lines(mood, *game.pitches, *self._rng.sample(lines.PROPOSALS, 2))
        pitch = self._pick(pitches, game=game.title)
        return pitch or self._pick(Lines(mood, *lines.PROPOSALS), game=game.title)

    def _pick(self, topic: Lines, /, **known: object) -> str:
        """Return a sentence that has not been said in this leg, or "" if there is none."""
        record = self._record
        speaker = Speaker(self._rng, record.said)
        sentence = speaker.pick(topic, **known) if len(record.said) < MAX_LINES_PER_LEG else ""
        if sentence:
            record.said, record.mood = sorted(speaker.said), topic.mood
        return sentence

    def _say(self, *sentences: str) -> None:
        if line := " ".join(filter(None, sentences)):
            self._unsent.append(line)
