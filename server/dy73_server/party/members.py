"""The party's list of members: finding, admitting and removing them.

A member is a name. A player is a device, which holds one member and any guests at its keyboard.
"""

import itertools
from collections.abc import Callable, Container, Sequence

from dy73.text import COMPUTER_NAME, lookalike_key
from dy73_server import limits
from dy73_server.store.records import Member, PartyRecord


def at_keyboard(record: PartyRecord, player: int) -> list[Member]:
    """Return the player's own member and then their guests. It is empty for an outsider."""
    found = [member for member in record.members if member.aboard and member.player == player]
    return sorted(found, key=lambda member: member.guest)


def players(record: PartyRecord) -> list[int]:
    return [m.player for m in record.members if m.aboard and not m.guest and m.player is not None]


def by_id(record: PartyRecord, ids: list[int]) -> list[Member]:
    members = {member.id: member for member in record.members}
    return [members[each] for each in ids]


def named(record: PartyRecord, name: str) -> Member | None:
    """Return the person with this name, even if they have left."""
    looks = lookalike_key(name)
    people = (member for member in record.members if member.player is not None)
    return next((member for member in people if lookalike_key(member.name) == looks), None)


def in_seats(record: PartyRecord, starters: list[Member], names: Sequence[str]) -> list[Member]:
    """Return the member that each seat counts for. Its name may have changed during the game."""
    return [named(record, name) or starter for starter, name in zip(starters, names, strict=True)]


def computer(record: PartyRecord) -> Member:
    """Return DY-73's own member, which is added the first time that it is needed."""
    found = next((member for member in record.members if member.player is None), None)
    return found or _add(record, COMPUTER_NAME, None)


def admit(record: PartyRecord, player: int, name: str, guest: bool) -> Member:
    """Bring a name into the party. A name that was here before keeps its points."""
    member = named(record, name) or _add(record, name, player)
    if member.aboard and not member.guest and member.player is not None:  # on another device
        record.displaced.append(member.player)
        remove_player(record, member.player)
    if player in record.displaced and not guest:
        record.displaced.remove(player)
    member.name = name
    member.sat_out = max((other.sat_out for other in record.members if other.aboard), default=0)
    member.seated_in_a_row = 0
    member.player, member.guest, member.aboard = player, guest, True
    member.out = member.dismissed = False
    if member.colour is None:
        taken = {other.colour for other in record.members}
        member.colour = next(colour for colour in itertools.count() if colour not in taken)
    return member


def former_guests(record: PartyRecord, player: int) -> list[Member]:
    """Return the guests who left together with the player this evening."""
    guests = (member for member in record.members if member.player == player and member.guest)
    return [guest for guest in guests if not (guest.aboard or guest.dismissed)]


def remove_player(record: PartyRecord, player: int) -> None:
    """Take the player and their guests out of the party. Their points are kept."""
    for member in at_keyboard(record, player):
        member.aboard = False
    withdraw_vote(record, player)


def withdraw_vote(record: PartyRecord, player: int) -> None:
    record.votes = [(voter, ballot) for voter, ballot in record.votes if voter != player]


def end_evening(record: PartyRecord, connected: Container[int]) -> None:
    """Remove everyone who is not connected, and free their colours."""
    for player in players(record):
        if player not in connected:
            remove_player(record, player)
    record.displaced, record.came_last = [], None
    for member in record.members:
        member.gained = member.sat_out = member.seated_in_a_row = 0
        member.reasons, member.backs = [], None
        if not member.aboard:
            member.colour, member.dismissed = None, True


def make_room(record: PartyRecord, keeps_place: Callable[[Member], bool]) -> bool:
    """Return whether there is room for one more, forgetting whoever loses least if need be."""
    people = [member for member in record.members if member.player is not None]
    if len(people) < limits.MEMBERS:
        return True
    in_game = record.under_way.seated + record.under_way.benched if record.under_way else []
    in_game += [each.id for each in people if record.under_way and each.backs is not None]
    candidates = [each for each in people if not (keeps_place(each) or each.id in in_game)]
    if not candidates:
        return False
    member = min(candidates, key=lambda m: (m.points, m.aboard, m.last_played))
    if member.aboard and not member.guest and member.player is not None:
        remove_player(record, member.player)
    record.members.remove(member)
    if record.came_last == member.id:  # a newcomer may be given the same id
        record.came_last = None
    for backer in record.members:
        if backer.backs == member.id:
            backer.backs = None
    return True


def _add(record: PartyRecord, name: str, player: int | None) -> Member:
    number = 1 + max((member.id for member in record.members), default=0)
    record.members.append(Member(number, name, player))
    return record.members[-1]
