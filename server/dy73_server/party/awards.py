"""Three awards at the end of a leg, each for something that its holder really did most."""

from dy73.games.catalogue import newest
from dy73.outlines import AwardKind
from dy73.party import Award
from dy73_server.store.records import Member

COUNT = 3


# These can be won in any game. Each game adds its own, in its outline.
GENERAL_AWARDS = (
    AwardKind("sixes", "High roller", "rolled a six", "rolled {} sixes", 5),
    AwardKind("ones", "Most modest", "rolled a one", "rolled {} ones", 5),
    AwardKind("wins", "Trophy hunter", "won a game", "won {} games", 3),
    AwardKind("seconds", "Silver lining", "came second once", "came second {} times", 3),
    AwardKind("lasts", "Rear guard", "came last once", "came last {} times", 3.5),
    AwardKind("benched", "Best audience", "gave up a seat", "gave up {} seats", 2),
    AwardKind("closing", "Strong finish", "1 point in the final", "{} points in the final", 12),
    AwardKind("opening", "Quick off the pad", "1 point in game one", "{} points in game one", 8),
    AwardKind("games", "Steady hand", "played a game", "played {} games", 100),
)


def award_kinds() -> list[AwardKind]:
    return [
        *(kind for rules in newest().values() for kind in rules.outline.awards),
        *GENERAL_AWARDS,
    ]


def awards(ranked: list[Member]) -> list[Award]:
    """They go to three different members where that can be done, and to people before DY-73."""
    claims = []
    for kind in award_kinds():
        counts = [member.feats.get(kind.feat, 0) for member in ranked]
        if (most := max(counts)) and (kind.feat != "seconds" or len(ranked) > 2):  # or it is last
            holders = [m for m, count in zip(ranked, counts, strict=True) if count == most]
            worth = most / kind.notable / len(holders)
            claims += [(worth / (1 + (m.player is None)), kind, m, most) for m in reversed(holders)]
    given: list[Award] = []
    while claims and len(given) < COUNT:
        held = [award["name"] for award in given]
        _, kind, member, count = max(claims, key=lambda c: (-held.count(c[2].name), c[0]))
        reason = kind.once if count == 1 else kind.often.format(count)
        given.append(Award(title=kind.title, name=member.name, reason=reason))
        claims = [claim for claim in claims if claim[1] is not kind]
    return given
