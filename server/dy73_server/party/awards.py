"""Three awards at the end of a leg, each for something that its holder really did most."""

from typing import NamedTuple

from dy73.party import Award
from dy73_server.store.records import Member

COUNT = 3


class Kind(NamedTuple):
    feat: str
    title: str
    once: str
    often: str
    notable: float  # so many is worth a mention, and more is worth more


KINDS = (
    Kind("explosions", "Most combustible", "exploded once", "exploded {} times", 1.5),
    Kind("gambles", "Nerves of cheese", "took one gamble", "took {} gambles", 6),
    Kind("squares taken", "Space pirate", "stole one square", "stole {} squares", 25),
    Kind("one short", "So close", "one ball short", "one short, {} times", 0.6),
    Kind("prizes", "Eyes down", "won a Bingo prize", "won {} Bingo prizes", 1.8),
    Kind("false calls", "Eager caller", "one false call", "{} false calls", 1.5),
    Kind("bluffs", "Bare-faced", "sold one bluff", "sold {} bluffs", 1.5),
    Kind("catches", "Lie detector", "caught one bluff", "caught {} bluffs", 1.8),
    Kind("walls", "Wall inspector", "hit a wall", "hit {} walls", 1.7),
    Kind("traps", "Road block", "cut off a snake", "cut off {} snakes", 1.3),
    Kind("eaten", "Bottomless", "ate one cheese", "ate {} cheeses", 6),
    Kind("misses", "Most patient", "missed one double", "missed {} doubles", 8),
    Kind("first tries", "Twin spotter", "a first-try double", "{} first-try doubles", 0.7),
    Kind("ties", "Great minds", "tied a round", "tied {} rounds", 1.5),
    Kind("sixes", "High roller", "rolled a six", "rolled {} sixes", 5),
    Kind("ones", "Most modest", "rolled a one", "rolled {} ones", 5),
    Kind("wins", "Trophy hunter", "won a game", "won {} games", 3),
    Kind("seconds", "Silver lining", "came second once", "came second {} times", 3),
    Kind("lasts", "Rear guard", "came last once", "came last {} times", 3.5),
    Kind("benched", "Best audience", "gave up a seat", "gave up {} seats", 2),
    Kind("closing", "Strong finish", "1 point in the final", "{} points in the final", 12),
    Kind("opening", "Quick off the pad", "1 point in game one", "{} points in game one", 8),
    Kind("games", "Steady hand", "played a game", "played {} games", 100),
)


def awards(ranked: list[Member]) -> list[Award]:
    """They go to three different members where that can be done, and to people before DY-73."""
    claims = []
    for kind in KINDS:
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
