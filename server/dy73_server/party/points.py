"""Scores a party's game."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from dy73.party import LEG_GAMES
from dy73_server.party import members
from dy73_server.party.messages import SeatResult
from dy73_server.party.seats import note_who_sat
from dy73_server.party.twists import Seats, beaten
from dy73_server.party.voyage import twist_of
from dy73_server.store.records import Member, PartyGame, PartyRecord

BACKER_POINTS = 1


class Finisher(NamedTuple):
    member: Member
    result: SeatResult
    streak_before: int


def count_game(
    record: PartyRecord, game: PartyGame, name: str, results: list[SeatResult], date: float
) -> list[Finisher]:
    """Count a finished game towards the points, and towards whose turn it is to have a seat."""
    starters, benched = members.by_id(record, game.seated), members.by_id(record, game.benched)
    seated = members.in_seats(record, starters, [result.name for result in results])
    seats = list(zip(seated, results, strict=True))
    finishers = [Finisher(member, result, member.streak) for member, result in seats]
    record.played.append(name)
    _score(record, seats, benched, date)
    _pay_backers(record, [member.id for member, result in seats if result.won])
    record.came_last = _came_last(seats)
    note_who_sat(record.members, seated, benched)
    return finishers


def _score(record: PartyRecord, seats: Seats, benched: list[Member], date: float) -> None:
    """Give each seat a point for every seat placed below it, as the leg's twist adjusts them.

    Those for whom there was no seat get the mean.
    """
    number, twist = len(record.played), twist_of(record)
    secret_worth = twist.secret_worth(number, record)
    scores: dict[Member, int] = {}
    for member, result in seats:
        change = None if result.left else twist.change(member, result, seats)
        extra = change.points if change else 0
        scores[member] = (beaten(result, seats) + extra) * twist.worth(number) * secret_worth
        if change and extra:
            member.reasons.append(change.reason)
        if secret_worth > 1 and scores[member]:
            member.reasons.append(f"counted ×{secret_worth}")
    scores |= dict.fromkeys(benched, sum(scores.values()) // len(scores))
    # A twist reads the points and places from before the game, so they change only from here on.
    for member, score in scores.items():
        member.gained = twist.total([*member.scores, score]) - twist.total(member.scores)
        if member.gained < score:
            member.reasons.append(f"{score - member.gained} scrapped")
        member.scores.append(score)
        member.points += member.gained
        member.last_played = date
    for member, result in seats:
        _note_result(member, result, seats, number)
    for member in benched:
        _add_feats(member, {"benched": 1})


def _pay_backers(record: PartyRecord, winners: list[int]) -> None:
    """Give a point to everyone who backed a winner. No twist changes it, and nor does the final."""
    for member in record.members:
        if member.backs in winners:
            member.gained += BACKER_POINTS
            member.points += BACKER_POINTS
            member.reasons.append("backed the winner")
            _add_feats(member, {"winners backed": 1})


def _note_result(member: Member, result: SeatResult, seats: Seats, number: int) -> None:
    """Keep what the next game's twist, DY-73's remarks and the awards need to know."""
    member.place = result.place
    member.streak = max(member.streak, 0) + 1 if result.won else min(member.streak, 0) - 1
    general_feats = {
        "games": 1,
        "wins": int(result.won),
        "seconds": int(result.place == 2),
        "lasts": int(_is_last(result, seats)),
        "opening": member.gained if number == 1 else 0,
        "closing": member.gained if number == LEG_GAMES else 0,
    }
    _add_feats(member, {**general_feats, **result.feats})


def _is_last(result: SeatResult, seats: Seats) -> bool:
    """Nobody is last if all share first place, and someone who left is not counted."""
    return result.place > 1 and not beaten(result, seats) and not result.left


def _came_last(seats: Seats) -> int | None:
    """Return the id of whoever came last. If several did, it is the one with the fewest points."""
    last = [member for member, result in seats if _is_last(result, seats)]
    return min(last, key=lambda member: member.points).id if last else None


def _add_feats(member: Member, feats: Mapping[str, int]) -> None:
    member.feats = dict(Counter(member.feats) + Counter(feats))
