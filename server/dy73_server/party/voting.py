"""The party's vote: what may be voted for, which ballot wins, and when the vote ends."""

import contextlib
from collections.abc import Callable
from math import inf
from typing import NamedTuple

from dy73.games.outline import Options
from dy73.party import VOYAGE_STEPS
from dy73.refusal import Refused
from dy73_server import limits
from dy73_server.party.messages import GameStatus
from dy73_server.party.voyage import twist_of
from dy73_server.store.records import Ballot, Member, PartyRecord
from dy73_server.tables.options import checked_options, rules_named

CEREMONY_SECONDS = 10.0  # added to the wait after a leg, for those who are still at its podium


class Vote(NamedTuple):
    voter: Member
    ballot: Ballot


class Turnout(NamedTuple):
    voted: int
    present: int
    is_picked: bool  # a twist has settled the game, which counts as half having voted


def checked_ballot(game: str, given: Options) -> Ballot:
    """Fill in the default options, and refuse any that the party does not play with."""
    rules = rules_named(game)
    outline = rules.outline
    allowed = {
        name: tuple(value for value in outline.choices[name] if value != barred)
        for name, barred in outline.party_excludes.items()
    }
    for name, values in (allowed | dict(outline.party_choices)).items():
        if given.get(name, values[0]) not in values:
            choices = ", ".join(map(str, values))
            raise Refused(f"In the party, {name} must be one of: {choices}.", "malformed")
    defaults = {name: values[0] for name, values in outline.party_choices.items()}
    options = checked_options(rules, defaults | given)
    if "load" in options:
        raise Refused("The party plays new games. Load a saved one at a table of your own.")
    seconds = options["turn_seconds"]
    shortest, longest = limits.SHORTEST_PARTY_TURN_SECONDS, limits.PARTY_TURN_SECONDS
    if seconds and not shortest <= seconds <= longest:
        raise Refused(
            f"In the party, turn_seconds is from {shortest:g} to {longest:g}, or 0 for no timer.",
            "malformed",
        )
    return Ballot(game, options)


def still_valid(votes: list[tuple[int, Ballot]]) -> list[tuple[int, Ballot]]:
    """Drop any stored vote for a game or an option that this version does not offer."""
    kept = []
    for player, ballot in votes:
        with contextlib.suppress(Refused):
            kept.append((player, checked_ballot(ballot.game, ballot.options)))
    return kept


def winner(votes: list[Vote], record: PartyRecord, players: list[Member]) -> Ballot:
    """Return the game and options that would start if the vote ended now, given the leg's twist."""
    ballot = picked(votes, record, players) or _most_popular(votes)
    forced = twist_of(record).options(rules_named(ballot.game).outline)
    return Ballot(ballot.game, ballot.options | forced)


def picked(votes: list[Vote], record: PartyRecord, players: list[Member]) -> Ballot | None:
    """Return the choice of the member whom the twist lets pick the game, once they have made it.

    DY-73 picks its proposal as soon as anyone votes, unless they want a break at the dice table.
    """
    chooser = twist_of(record).chooser(record)
    if votes and any(each.id == chooser and each.player is None for each in players):
        wants_break = rules_named(_most_popular(votes).game).outline.drop_in
        proposal = record.proposal
        return None if wants_break else checked_ballot(proposal.game, proposal.options)
    return next((vote.ballot for vote in votes if vote.voter.id == chooser), None)


def _most_popular(votes: list[Vote]) -> Ballot:
    """Choose the game first, and then the options among those who voted for that game."""
    for_the_game = _largest_group(votes, lambda ballot: ballot.game)
    return _largest_group(for_the_game, lambda ballot: ballot.options)[0].ballot


def _largest_group(votes: list[Vote], choice: Callable[[Ballot], object]) -> list[Vote]:
    """A tie goes to the voter with the fewest points, and then to the one who voted first."""

    def agreeing(vote: Vote) -> list[Vote]:
        return [other for other in votes if choice(other.ballot) == choice(vote.ballot)]

    return agreeing(min(votes, key=lambda vote: (-len(agreeing(vote)), vote.voter.points)))


def reading_time(record: PartyRecord) -> float:
    """Return how much longer than usual half of the party must wait for the rest to vote."""
    if record.played or record.under_way or not record.legs:
        return 0
    is_the_ending = record.moved_on and record.steps == VOYAGE_STEPS
    return limits.LONE_VOTE_SECONDS if is_the_ending else CEREMONY_SECONDS


class Countdown:
    """Works out when the vote ends.

    It ends at once when everyone has voted, soon after half have, and some time after the first
    vote. A game under way puts that off, unless it has stalled or has no end of its own.
    """

    def __init__(self) -> None:
        self.ends = inf
        self.announced = inf  # what members are told: `ends`, unless a move could put that off
        self.last_progress = 0.0  # when the game under way last moved on
        self._table = self._progress = 0
        self._first_vote = self._half_voted = inf  # when each of these happened

    def update(self, now: float, turnout: Turnout, game: GameStatus | None, reading: float) -> None:
        voted, present, is_picked = turnout
        table, progress = (game.table, game.progress) if game else (0, 0)
        if table != self._table:  # votes cast during a game must leave time to see its result
            self._first_vote = self._half_voted = inf
        if (table, progress) != (self._table, self._progress):
            self._table, self._progress, self.last_progress = table, progress, now
        self._first_vote = min(self._first_vote, now) if voted else inf
        enough = voted and (2 * voted >= present or is_picked)
        self._half_voted = min(self._half_voted, now) if enough else inf

        by_majority = self._half_voted + (0 if voted == present else limits.VOTE_SECONDS + reading)
        ends = min(by_majority, self._first_vote + limits.LONE_VOTE_SECONDS)
        if game is None:
            self.ends = self.announced = ends
        elif game.deserted_since is not None:
            self.ends = self.announced = max(ends, game.deserted_since + limits.VOTE_SECONDS)
        else:
            stalled = self.last_progress + game.turn_seconds + limits.STALLED_SECONDS
            self.ends, self.announced = max(ends, stalled), inf
            if game.outline.drop_in and by_majority <= self.ends:
                self.ends = self.announced = by_majority
