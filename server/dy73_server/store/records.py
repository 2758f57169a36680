"""How the journal stores a table and the party. The field names are the stored format."""

from typing import Any

import msgspec

from dy73.commit_reveal import CommittedSecret
from dy73.notices import Stage
from dy73.party import Award, DecidingRoll, LegWon, PartyFacts, PodiumStep
from dy73.speech import Mood


class CommitRevealRecord(msgspec.Struct):
    """A seed that is still being made. `CommitReveal` explains the steps."""

    server: CommittedSecret
    pledges: list[tuple[int, CommittedSecret]]  # by player, once their secrets have been asked for
    asked: bool = False  # whether a player asked to start, as a rematch starts by itself


class TableRecord(msgspec.Struct):
    game: str
    rules: int
    options: dict[str, Any]
    opener: int
    seats: list[tuple[str, int | None, bool, bool]]  # name, player, computer, left
    stage: Stage = "over"  # games that had finished by version 1 of the journal do not say
    reserved: list[str] = []  # names that the seats are kept for
    sealing: CommitRevealRecord | None = None
    pledges: list[CommittedSecret] = []
    repeatable: bool = False
    winners: list[int] = []
    closed: str | None = None
    seq: int = 0
    length: int = 0  # steps in a finished game, whose last ticks may have no stored move
    party: PartyFacts | None = None
    # These list seats by their numbers.
    leavers: list[int] = []  # DY-73 has moved for them since their players went
    borrowed: list[int] = []  # played for an owner who is not there
    hiders: list[int] = []  # they have made a move that the others were not shown
    credited: list[int] = []  # who are counted as winners, once the game is over
    former_players: list[tuple[int, int]] = []  # a seat, and a device that played it earlier


class Ballot(msgspec.Struct):
    game: str
    options: dict[str, Any]


class Member(msgspec.Struct, eq=False):
    """Someone in the party. Those who leave are kept, with their points, until it is full."""

    id: int
    name: str
    player: int | None  # whose terminal they are at. None for DY-73
    guest: bool = False
    aboard: bool = False  # False once they have left
    dismissed: bool = False  # a guest who does not come back with their friend
    out: bool = False  # sitting out by choice
    colour: int | None = None

    # In this leg.
    points: int = 0
    gained: int = 0  # in the latest game
    reasons: list[str] = []  # what went into `gained` besides their place
    scores: list[int] = []  # from each game, without any points for backing
    place: int = 0  # in the latest game that they played; 0 before the first
    side: str | None = None  # their team, under the twist that has teams
    feats: dict[str, int] = {}

    # In the game under way, or else the latest.
    backs: int | None = None  # the id of the member whom they back
    out_since: float | None = None  # when they were knocked out, in seconds since 1970

    # For sharing out seats.
    sat_out: int = 0
    seated_in_a_row: int = 0
    went_first: int = 0  # the latest table at which they had the first seat

    # For DY-73 to remark on.
    streak: int = 0  # wins in a row; below 0, games without one
    last_played: float = 0.0  # in seconds since 1970


class PartyGame(msgspec.Struct):
    table: int
    seated: list[int]  # members' ids, in seat order
    benched: list[int]  # those for whom there was no room
    entries_before: int = 0  # the id of the Guide's latest entry when it began


class ErrandProgress(msgspec.Struct):
    done: int = 0
    gained: int = 0  # in the latest game
    share_left: float = 1.0  # from 1 to 0. A share, because the errand's size follows the crew's


class Night(msgspec.Struct):
    """One evening's play, for its recap."""

    steps_before: int
    entries: tuple[int, int]  # its entries in the Guide have ids after the first, up to the second
    date: float = 0.0  # of its latest game
    games: int = 0
    legs: list[LegWon] = []
    awards: list[Award] = []
    over: bool = False


class PartyRecord(msgspec.Struct):
    proposal: Ballot
    members: list[Member] = []
    votes: list[tuple[int, Ballot]] = []  # by player, the earliest first
    keeps_computer: bool = False
    under_way: PartyGame | None = None
    played: list[str] = []  # the games of this leg
    active: float = 0.0  # when it last played, in seconds since 1970
    legs: int = 0  # finished
    steps: int = 0  # stops reached
    errand: ErrandProgress = msgspec.field(default_factory=ErrandProgress)
    night: Night | None = None  # the latest on which a game was finished
    came_last: int | None = None  # the id of the member who came last, until the next game starts

    # This leg.
    twist: int = 0  # the number, from 0, of the stop whose twist it has
    secret_game: int = 0  # the number of the game that is worth more, under the twist that has one
    chance_proposed: bool = False  # whether DY-73 has proposed a game of pure chance

    # The last leg.
    podium: list[PodiumStep] | None = None
    decider: list[list[DecidingRoll]] = []
    crowned: str | None = None
    moved_on: bool = False
    awards: list[Award] = []

    said: list[int] = []  # hashes of DY-73's lines in this leg
    mood: Mood = "calm"
    displaced: list[int] = []  # devices whose member went to another device while they were away
