"""Who gets a seat, and who goes first."""

from collections import Counter

from dy73_server.store.records import Member


def deal(
    present: list[Member], seats: int, at_one_keyboard: int
) -> tuple[list[Member], list[Member]]:
    """Those who sit, in seat order, and those for whom there is no room.

    The seats go to those who have sat out most, and then to those who have sat out latest.
    """
    chosen: list[Member] = []
    keyboards: Counter[int | None] = Counter()
    for member in sorted(present, key=lambda m: (-m.sat_out, m.seated_in_a_row, m.went_first)):
        if len(chosen) < seats and keyboards[member.player] < at_one_keyboard:
            chosen.append(member)
            keyboards[member.player] += 1
    seated = [member for member in present if member in chosen]
    first = seated.index(min(seated, key=lambda member: member.went_first))
    return seated[first:] + seated[:first], [m for m in present if m not in chosen]


def take_turns(everyone: list[Member], seated: list[Member], benched: list[Member]) -> None:
    """After a game. Whoever missed it for another reason is among the first to sit next."""
    for member in benched:
        member.sat_out += 1
    most = max(member.sat_out for member in everyone if member.aboard or member in seated)
    for member in everyone:
        member.seated_in_a_row = member.seated_in_a_row + 1 if member in seated else 0
        if member not in seated and member not in benched:
            member.sat_out = most
