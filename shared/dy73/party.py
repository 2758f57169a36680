"""The party, as the server describes it: see docs/party.md."""

from typing import Any, Literal, NotRequired, TypedDict

from dy73.guide import GuideEntry
from dy73.speech import Mood

LEG_GAMES = 5  # games in a leg; the last one counts double
VOYAGE_STEPS = 12  # the stops on the way home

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
    reasons: list[str]  # what went into `gained` besides their place, such as "bounty"
    role: str | None  # what the twist makes of them, in a word of at most seven letters
    crowns: int  # the legs that they have ever won on this server
    backs: str | None  # whom they back in the game under way, or backed in the latest
    may_back: bool  # whether they can back someone now


class BallotListing(TypedDict):
    game: str
    options: dict[str, Any]


class PodiumStep(TypedDict):
    name: str
    points: int
    colour: int | None
    place: int  # from 1. Only the first is never shared


class DecidingRoll(TypedDict):
    name: str
    face: int


class Award(TypedDict):
    title: str
    name: str
    reason: str


class ErrandListing(TypedDict):
    text: str  # one sentence
    done: int
    needed: int  # it follows the number of people who are here
    gained: int  # how much of `done` came from the latest game
    games: dict[str, str]  # the games that count, each with what counts in it, such as "each bid"


class PartyListing(TypedDict):
    members: list[MemberListing]
    mine: list[str]  # this client's members: its player, and then any guests
    played: int  # games finished in this leg
    legs: int  # legs finished
    steps: int  # stops reached
    twist: str | None  # this leg's, in a sentence
    twist_title: str | None  # its name, in two or three words
    forced: dict[str, dict[str, Any]]  # the options that the twist sets, by game
    errand: ErrandListing | None  # None once DY-73 is home
    briefing: str  # how DY-73 leads up to the twist and the errand
    worth: int  # what the points of the game under way, or else of the next, are multiplied by
    points_hidden: bool  # if so, every member's `points` and `gained` are given as 0
    podium: list[PodiumStep] | None  # the last leg's result, best first
    decider: list[list[DecidingRoll]]  # the rounds of High Die, if the last leg ended level
    moved_on: bool  # whether the last leg reached a new stop
    crowned: str | None  # who won the last leg, and wears its crown
    awards: list[Award]
    proposal: BallotListing  # the game that DY-73 suggests
    leading: BallotListing | None  # the game that is winning the vote
    seconds: float | None  # the time until the vote closes
    under_way: str | None  # the game being played
    contenders: list[str]  # those in that game who can be backed
    keeps_computer: bool  # whether DY-73 takes a spare seat in every game
    mood: Mood  # DY-73's mood when it last spoke


class PartyFacts(TypedDict):
    """The extra facts that a party table has."""

    leg: int  # from 1
    game: int  # the game's number in the leg, from 1; 0 if it scores no points
    colours: dict[str, int]  # by name
    # A game that was stored by version 1.0.0 has neither of these.
    worth: NotRequired[int]  # what its points are multiplied by
    crowned: NotRequired[str | None]  # who wears the crown


class LegWon(TypedDict):
    leg: int  # from 1
    name: str
    colour: int | None
    points: int


class Recap(TypedDict):
    """The latest night on which the party finished a game."""

    over: bool  # False if that is tonight
    date: float  # of its last game, in seconds since 1970
    games: int
    legs: list[LegWon]  # the earliest first
    awards: list[Award]  # the earliest first
    best_answer: GuideEntry | None  # the one with the most votes in Ask an Earthling
    steps_before: int  # the stops that had been reached when it began
    steps: int


class CrownCount(TypedDict):
    name: str
    crowns: int
