"""Who belongs to the party: their names and colours, and the limit on their number."""

import itertools
from collections.abc import Callable, Container

from dy73.text import COMPUTER_NAME, appearance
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


def named(record: PartyRecord, name: str) -> Member | None:
    looks = appearance(name)
    people = (member for member in record.members if member.player is not None)
    return next((member for member in people if appearance(member.name) == looks), None)


def admit(record: PartyRecord, player: int, name: str, guest: bool) -> Member:
    """Whoever had this name is back, with their points, even if on another device."""
    member = named(record, name) or _enrol(record, name, player)
    if member.aboard and not member.guest and member.player is not None:
        record.displaced.append(member.player)
        see_off(record, member.player)
    if player in record.displaced and not guest:
        record.displaced.remove(player)
    member.name = name
    present = [other for other in record.members if other.aboard]
    member.sat_out = max((other.sat_out for other in present), default=0)
    member.seated_in_a_row = 0
    member.player, member.guest, member.aboard = player, guest, True
    member.out = member.dismissed = False
    if member.colour is None:
        taken = {other.colour for other in record.members}
        member.colour = next(colour for colour in itertools.count() if colour not in taken)
    return member


def former_guests(record: PartyRecord, player: int) -> list[Member]:
    """Those who left with the player this evening."""
    guests = (member for member in record.members if member.player == player and member.guest)
    return [guest for guest in guests if not (guest.aboard or guest.dismissed)]


def see_off(record: PartyRecord, player: int) -> None:
    for member in at_terminal(record, player):
        member.aboard = False
    ballots.withdraw(record, player)


def end_evening(record: PartyRecord, connected: Container[int]) -> None:
    for player in terminals(record):
        if player not in connected:
            see_off(record, player)
    record.displaced = []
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


def make_room(record: PartyRecord, may_go: Callable[[Member], bool]) -> bool:
    """For one more member. Of those who may go, the one with least to lose is forgotten."""
    people = [member for member in record.members if member.player is not None]
    if len(people) < limits.MEMBERS:
        return True
    absent = [member for member in people if may_go(member) and not _in_the_game(record, member)]
    if not absent:
        return False
    member = min(absent, key=lambda m: (m.points, m.aboard, m.last_played))
    if member.aboard and not member.guest and member.player is not None:
        see_off(record, member.player)
    record.members.remove(member)
    return True
