"""Scores a party's game, and ends a leg."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from dy73.party import LEG_GAMES, PodiumStep
from dy73_server.party.awards import awards
from dy73_server.party.messages import SeatResult
from dy73_server.store.records import Member, PartyRecord


class Finisher(NamedTuple):
    member: Member
    result: SeatResult
    streak_before: int


def score_game(
    record: PartyRecord, game: str, finishers: list[Finisher], benched: list[Member], date: float
) -> None:
    """Give each seat a point for every seat placed below it. Those with no seat get the mean."""
    record.played.append(game)
    first, final = len(record.played) == 1, len(record.played) == LEG_GAMES
    places = [finisher.result.place for finisher in finishers]
    for member, result, streak in finishers:
        beaten = sum(place > result.place for place in places)
        member.gained = beaten * (2 if final else 1)
        member.streak = max(streak, 0) + 1 if result.won else min(streak, 0) - 1
        member.last_played = date
        general_feats = {
            "games": 1,
            "wins": int(result.won),
            "seconds": int(result.place == 2),
            "lasts": int(result.place > min(places) and not beaten and not result.left),
            "opening": member.gained if first else 0,
            "closing": member.gained if final else 0,
        }
        _add_feats(member, {**general_feats, **result.feats})
    mean = sum(finisher.member.gained for finisher in finishers) // len(finishers)
    for member in benched:
        member.gained, member.last_played = mean, date
        _add_feats(member, {"benched": 1})
    for member in record.members:
        member.points += member.gained


def ranking(record: PartyRecord, present: list[Member]) -> list[Member]:
    """Return those who have played in this leg or are present, the best first."""
    found = [member for member in record.members if member.feats or member in present]
    return sorted(found, key=lambda member: (-member.points, not member.feats))


def end_leg(record: PartyRecord, present: list[Member]) -> None:
    ranked = ranking(record, present)
    record.podium = [PodiumStep(name=m.name, points=m.points, colour=m.colour) for m in ranked]
    record.awards = awards(ranked)
    record.legs += 1
    start_leg(record)


def start_leg(record: PartyRecord) -> None:
    """Reset the points. `gained` is kept, as the last game's result still shows it."""
    record.played, record.said = [], []
    for member in record.members:
        member.points, member.feats = 0, {}


def _add_feats(member: Member, feats: Mapping[str, int]) -> None:
    member.feats = dict(Counter(member.feats) + Counter(feats))
