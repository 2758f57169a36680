"""Shares out the seats when the party has more members than a game can take."""

from collections import Counter

from dy73_server.store.records import Member


def assign(
    present: list[Member], seats: int, seats_per_keyboard: int
) -> tuple[list[Member], list[Member]]:
    """Return the members who sit, in seat order, and those for whom there is no room.

    Seats go first to those who have sat out most often, and then to those who sat out most
    recently. The first seat goes to whoever has waited longest for it.
    """
    chosen: list[Member] = []
    keyboards: Counter[int | None] = Counter()
    for member in sorted(present, key=_priority):
        if len(chosen) < seats and keyboards[member.player] < seats_per_keyboard:
            chosen.append(member)
            keyboards[member.player] += 1
    seated = [member for member in present if member in chosen]
    first = seated.index(min(seated, key=lambda member: member.went_first))
    return seated[first:] + seated[:first], [m for m in present if m not in chosen]


def _priority(member: Member) -> tuple[float, ...]:
    # `last_played` puts a latecomer ahead of someone who got points for watching.
    return -member.sat_out, member.seated_in_a_row, member.last_played, member.went_first


def note_who_sat(everyone: list[Member], seated: list[Member], benched: list[Member]) -> None:
    """Update the counts after a game. Members who were absent are among the first to sit next."""
    for member in benched:
        member.sat_out += 1
    most = max(member.sat_out for member in everyone if member.aboard or member in seated)
    for member in everyone:
        member.seated_in_a_row = member.seated_in_a_row + 1 if member in seated else 0
        if member not in seated and member not in benched:
            member.sat_out = most
