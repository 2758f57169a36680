"""The party, as the server describes it: see docs/party.md."""

from typing import Any, Literal, TypedDict

from dy73.speech import Mood

LEG_GAMES = 5  # games in a leg; the last one counts double
VOYAGE_LEGS = 12

# The party waits for and seats only those who are `here`. `out` means sitting out, and `elsewhere`
# means at an ordinary table.
MemberPresence = Literal["here", "away", "out", "elsewhere", "computer"]


class MemberListing(TypedDict):
    name: str
    points: int
    vote: str | None
    options: dict[str, Any] | None  # the options in that vote
    gained: int  # points from the latest game
    colour: int | None  # from 0; None for DY-73, which has its own colour
    presence: MemberPresence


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
    mine: list[str]  # this client's members: its player, and then any guests
    played: int  # games finished in this leg
    legs: int  # legs finished
    podium: list[PodiumStep] | None  # the last leg's result, best first
    awards: list[Award]
    proposal: BallotListing  # the game that DY-73 suggests
    leading: BallotListing | None  # the game that is winning the vote
    seconds: float | None  # the time until the vote closes
    under_way: str | None  # the game being played
    keeps_computer: bool  # whether DY-73 takes a spare seat in every game
    mood: Mood  # DY-73's mood when it last spoke


class PartyFacts(TypedDict):
    """The extra facts that a party table has."""

    leg: int  # from 1
    game: int  # the game's number in the leg, from 1; 0 if it scores no points
    colours: dict[str, int]  # by name
