"""Who gets a seat, and who goes first."""

from collections import Counter

from dy73_server.store.records import Member


def deal(
    present: list[Member], seats: int, at_one_keyboard: int
) -> tuple[list[Member], list[Member]]:
    """Those who sit, in seat order, and those for whom there is no room.

    The seats go to those who have sat out most, and then to those who have sat out latest.
    Of those, a latecomer is ahead of anyone who got points for watching.
    """
    chosen: list[Member] = []
    keyboards: Counter[int | None] = Counter()
    for member in sorted(present, key=_claim):
        if len(chosen) < seats and keyboards[member.player] < at_one_keyboard:
            chosen.append(member)
            keyboards[member.player] += 1
    seated = [member for member in present if member in chosen]
    first = seated.index(min(seated, key=lambda member: member.went_first))
    return seated[first:] + seated[:first], [m for m in present if m not in chosen]


def _claim(member: Member) -> tuple[float, ...]:
    return -member.sat_out, member.seated_in_a_row, member.last_played, member.went_first


def take_turns(everyone: list[Member], seated: list[Member], benched: list[Member]) -> None:
    """After a game. Whoever missed it for another reason is among the first to sit next."""
    for member in benched:
        member.sat_out += 1
    most = max(member.sat_out for member in everyone if member.aboard or member in seated)
    for member in everyone:
        member.seated_in_a_row = member.seated_in_a_row + 1 if member in seated else 0
        if member not in seated and member not in benched:
            member.sat_out = most
