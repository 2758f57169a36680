"""Who belongs to the party: their names and colours, and the limit on their number."""

import itertools
from collections.abc import Container

from dy73.refusal import Refused
from dy73.text import COMPUTER_NAME, appearance, distinct
from dy73_server import limits
from dy73_server.party import ballots
from dy73_server.store.records import Member, PartyRecord


def at_terminal(record: PartyRecord, player: int) -> list[Member]:
    """The player and then their guests; nobody, if the player is not in the party."""
    found = [member for member in record.members if member.aboard and member.player == player]
    return sorted(found, key=lambda member: member.guest)


def terminals(record: PartyRecord) -> list[int]:
    return [m.player for m in record.members if m.aboard and not m.guest and m.player is not None]


def by_id(record: PartyRecord, ids: list[int]) -> list[Member]:
    members = {member.id: member for member in record.members}
    return [members[each] for each in ids]


def computer(record: PartyRecord) -> Member:
    for member in record.members:
        if member.player is None:
            return member
    return _enrol(record, COMPUTER_NAME, None)


def admit(
    record: PartyRecord, player: int, name: str, connected: Container[int], guest: bool = False
) -> Member:
    """As the leaderboard does, it goes by name: whoever left under this one is back.

    So is the same player, who may have been given a number.
    """
    former = [m for m in record.members if not m.aboard and m.player is not None]
    namesakes = [m for m in former if appearance(m.name) == appearance(name)]
    numbered = [m for m in former if m.player == player and not (m.guest or guest)]
    member = next(iter(namesakes + numbered), None)
    if member is None or (member.player != player and _in_the_game(record, member)):
        _make_room(record, connected)
        name = distinct(name, {appearance(other.name) for other in record.members})
        member = _enrol(record, name, player)
    present = [other for other in record.members if other.aboard]
    member.sat_out = max((other.sat_out for other in present), default=0)
    member.seated_in_a_row = 0
    member.player, member.guest, member.aboard = player, guest, True
    member.out = member.dismissed = False
    if member.colour is None:
        taken = {other.colour for other in record.members}
        member.colour = next(colour for colour in itertools.count() if colour not in taken)
    return member


def bring_guests(record: PartyRecord, player: int) -> None:
    """Those who left with the player this evening come back with them."""
    for member in record.members:
        if member.player == player and member.guest and not member.dismissed:
            member.aboard, member.out = True, False


def see_off(record: PartyRecord, player: int) -> None:
    for member in at_terminal(record, player):
        member.aboard = False
    ballots.withdraw(record, player)


def end_evening(record: PartyRecord, connected: Container[int]) -> None:
    for player in terminals(record):
        if player not in connected:
            see_off(record, player)
    for member in record.members:
        member.gained = member.sat_out = member.seated_in_a_row = 0
        if not member.aboard:
            member.colour, member.dismissed = None, True


def _enrol(record: PartyRecord, name: str, player: int | None) -> Member:
    number = 1 + max((member.id for member in record.members), default=0)
    record.members.append(Member(number, name, player))
    return record.members[-1]


def _in_the_game(record: PartyRecord, member: Member) -> bool:
    game = record.under_way
    return game is not None and member.id in (*game.seated, *game.benched)


def _make_room(record: PartyRecord, connected: Container[int]) -> None:
    """Of those who are not here, the one with least to lose is forgotten."""
    people = [member for member in record.members if member.player is not None]
    if len(people) < limits.MEMBERS:
        return
    absent = [
        member
        for member in people
        if not (member.aboard and member.player in connected) and not _in_the_game(record, member)
    ]
    if not absent:
        raise Refused(f"The party is at its limit of {limits.MEMBERS} members.", "limit")
    member = min(absent, key=lambda m: (m.points, m.aboard, m.last_played))
    if member.aboard and not member.guest and member.player is not None:
        see_off(record, member.player)
    record.members.remove(member)
