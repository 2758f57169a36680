"""Points for a game, and the end of a leg."""

from collections import Counter
from typing import NamedTuple

from dy73.party import LEG_GAMES, PodiumStep
from dy73_server.party.awards import awards
from dy73_server.store.records import Member, PartyRecord


class Finisher(NamedTuple):
    member: Member
    place: int
    won: bool
    left: bool
    feats: dict[str, int]
    streak: int  # as it stood before this game


def count_game(
    record: PartyRecord, game: str, finishers: list[Finisher], benched: list[Member], date: float
) -> None:
    """A point for every seat placed below. Those who had no seat get the mean."""
    record.played.append(game)
    final = len(record.played) == LEG_GAMES
    for member, place, won, left, feats, streak in finishers:
        below = sum(other.place > place for other in finishers)
        above = sum(other.place < place for other in finishers)
        member.gained = below * (2 if final else 1)
        member.streak = max(streak, 0) + 1 if won else min(streak, 0) - 1
        member.last_played = date
        placed = {
            "games": 1,
            "wins": int(won),
            "seconds": int(place == 2),
            "lasts": int(above > 0 and not below and not left),
            "opening": member.gained * (len(record.played) == 1),
            "closing": member.gained * final,
        }
        _note(member, placed | feats)
    mean = sum(each.member.gained for each in finishers) // len(finishers)
    for member in benched:
        member.gained, member.last_played = mean, date
        _note(member, {"benched": 1})
    for member in record.members:
        member.points += member.gained


def ranking(record: PartyRecord, present: list[Member]) -> list[Member]:
    """Everyone who has had a part in the leg, or is here to see it end. The best come first."""
    found = [member for member in record.members if member.feats or member in present]
    return sorted(found, key=lambda member: (-member.points, not member.feats))


def end_leg(record: PartyRecord, present: list[Member]) -> None:
    ranked = ranking(record, present)
    record.podium = [PodiumStep(name=m.name, points=m.points, colour=m.colour) for m in ranked]
    record.awards = awards(ranked)
    record.legs += 1
    start_leg(record)


def start_leg(record: PartyRecord) -> None:
    """`gained` stays, for the last game's result to show."""
    record.played, record.said = [], []
    for member in record.members:
        member.points, member.feats = 0, {}


def _note(member: Member, feats: dict[str, int]) -> None:
    member.feats = dict(Counter(member.feats) + Counter(feats))
