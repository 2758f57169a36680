"""Backing a winner, for members who have no seat in the party's game or are out of it."""

from math import inf

from dy73.refusal import Refused
from dy73.text import lookalike_key
from dy73_server import limits
from dy73_server.party import members
from dy73_server.party.messages import Situation
from dy73_server.store.records import Member, PartyRecord


class Backing:
    """Who may back whom, as things stand at one moment."""

    def __init__(self, record: PartyRecord, situation: Situation) -> None:
        self._date, self._game = situation.date, situation.game
        self._seated: list[Member] = []
        if self._game and record.under_way and not self._game.outline.drop_in:
            starters = members.by_id(record, record.under_way.seated)
            self._seated = members.in_seats(record, starters, self._game.names)

    def contenders(self) -> list[Member]:
        """Return those who are still playing."""
        gone = self._game.out | self._game.left if self._game else ()
        return [member for seat, member in enumerate(self._seated) if seat not in gone]

    def note_who_is_out(self) -> float:
        """Start the time to back for anyone who has just gone out. Return the least time left."""
        out = self._game.out if self._game else ()
        seconds_left = []
        for seat, member in enumerate(self._seated):
            if seat not in out:  # a crash can undo the last moment of a game in real time
                member.out_since = None
            elif member.out_since is None:
                member.out_since = self._date
            seconds_left.append(self._seconds_left(member))
        return min((seconds for seconds in seconds_left if seconds > 0), default=inf)

    def may_back(self, member: Member) -> bool:
        return member.player is not None and self._obstacle(member) is None

    def back(self, keyboard: list[Member], name: str) -> None:
        """Back the named player for everyone at one keyboard who may."""
        wanted = lookalike_key(name)
        backers = list(filter(self.may_back, keyboard))
        themselves = [each for each in backers or keyboard if lookalike_key(each.name) == wanted]
        if themselves and len(backers) <= 1:
            raise Refused("You cannot back yourself.")
        if not backers:
            raise Refused(self._obstacle(keyboard[0]) or "")
        chosen = next((each for each in self._seated if lookalike_key(each.name) == wanted), None)
        if chosen is None:
            raise Refused(f"Nobody called {name[:40]!a} is playing this game.", "missing")
        if chosen not in self.contenders():
            raise Refused(f"{chosen.name} is out of this game, and cannot win it.")
        for backer in backers:
            backer.backs = chosen.id

    def _obstacle(self, member: Member) -> str | None:
        """Return the reason that the member may not back anyone now, if there is one."""
        game = self._game
        if game is None or not self._seated:
            return "The party is not playing a game that has a winner to back."
        if member.backs is not None:
            return "You have already backed someone in this game."
        if member not in self._seated:
            too_late = "It is too late to back anyone: the game is half over."
            return too_late if game.half_over else None
        if self._seated.index(member) not in game.out:
            return "You have a seat in this game. You can back someone once you are out."
        if self._seconds_left(member) <= 0:
            seconds = limits.BACKING_SECONDS
            return f"It is too late to back anyone: you had {seconds:g} seconds after going out."
        return None

    def _seconds_left(self, member: Member) -> float:
        if member.out_since is None:
            return 0
        return member.out_since + limits.BACKING_SECONDS - self._date
