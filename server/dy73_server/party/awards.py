"""The awards at the end of a leg. Each goes to the member who did something most often."""

from dataclasses import dataclass

from dy73.games.catalogue import newest
from dy73.games.outline import AwardKind
from dy73.party import Award
from dy73_server.store.records import Member

AWARDS_PER_LEG = 3

# These can be won in any game. Each game adds its own, in its outline.
GENERAL_AWARDS = (
    AwardKind("sixes", "High roller", "rolled a six", "rolled {} sixes", 5),
    AwardKind("ones", "Most modest", "rolled a one", "rolled {} ones", 5),
    AwardKind("wins", "Trophy hunter", "won a game", "won {} games", 3),
    AwardKind("seconds", "Silver lining", "came second once", "came second {} times", 3),
    AwardKind("lasts", "Rear guard", "came last once", "came last {} times", 3.5),
    AwardKind("benched", "Best audience", "gave up a seat", "gave up {} seats", 2),
    AwardKind("winners backed", "Talent spotter", "backed a winner", "backed {} winners", 1.2),
    AwardKind("closing", "Strong finish", "1 point in the final", "{} points in the final", 12),
    AwardKind("opening", "Quick off the pad", "1 point in game one", "{} points in game one", 8),
    AwardKind("games", "Steady hand", "played a game", "played {} games", 100),
)


@dataclass
class _Candidate:
    kind: AwardKind
    name: str
    count: int
    worth: float


def award_kinds() -> list[AwardKind]:
    of_games = [kind for rules in newest().values() for kind in rules.outline.awards]
    return [*of_games, *GENERAL_AWARDS]


def awards(ranked: list[Member]) -> list[Award]:
    """Choose the most notable awards, spread over as many different members as possible."""
    candidates = [each for kind in award_kinds() for each in _candidates(kind, ranked)]
    given: list[Award] = []
    while candidates and len(given) < AWARDS_PER_LEG:
        holders = [award["name"] for award in given]
        best = max(candidates, key=lambda each: (-holders.count(each.name), each.worth))
        reason = best.kind.once if best.count == 1 else best.kind.often.format(best.count)
        given.append(Award(title=best.kind.title, name=best.name, reason=reason))
        candidates = [each for each in candidates if each.kind is not best.kind]
    return given


def _candidates(kind: AwardKind, ranked: list[Member]) -> list[_Candidate]:
    """Return those who have the most of the feat. A shared record or DY-73's is worth less."""
    most = max(member.feats.get(kind.feat, 0) for member in ranked)
    if not most or (kind.feat == "seconds" and len(ranked) <= 2):  # second of two is last
        return []
    holders = [member for member in reversed(ranked) if member.feats.get(kind.feat) == most]
    worth = most / kind.notable / len(holders)
    return [
        _Candidate(kind, member.name, most, worth / 2 if member.player is None else worth)
        for member in holders
    ]
