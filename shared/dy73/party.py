"""The party, as the server describes it: see docs/party.md."""

from typing import Any, Literal, TypedDict

from dy73.speech import Mood as Mood  # MOVED

PARTY_EDITION = 2
LEG_GAMES = 5  # the last counts double
VOYAGE_LEGS = 12

# Only those who are `here` are waited for and seated. `elsewhere` is a table of their own.
Attention = Literal["here", "away", "out", "elsewhere", "computer"]


class MemberListing(TypedDict):
    name: str
    points: int
    vote: str | None
    options: dict[str, Any] | None  # of that vote
    gained: int  # of the points, in the latest game
    colour: int | None  # counted from 0. DY-73 has its own
    presence: Attention


class BallotListing(TypedDict):
    game: str
    options: dict[str, Any]


class PodiumStep(TypedDict):
    name: str
    points: int
    colour: int | None


class Award(TypedDict):
    title: str
    name: str
    reason: str


class PartyListing(TypedDict):
    members: list[MemberListing]
    mine: list[str]  # the asker's name among them, then their guests'
    played: int  # games finished in this leg
    legs: int
    podium: list[PodiumStep] | None  # of the last leg, best first
    awards: list[Award]
    proposal: BallotListing  # DY-73's
    leading: BallotListing | None  # what would be played, as the votes stand
    seconds: float | None  # until the vote carries without the rest
    under_way: str | None  # the game being played
    keeps_computer: bool
    mood: Mood  # in which DY-73 last spoke


class PartyFacts(TypedDict):
    """What a table of the party's says of itself."""

    leg: int  # from 1
    game: int  # in the leg, from 1; 0 if it does not count
    colours: dict[str, int]  # by name
