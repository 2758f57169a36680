"""Chooses the game that DY-73 suggests next."""

import random

from dy73.games.catalogue import newest
from dy73.games.outline import Outline
from dy73.party import LEG_GAMES
from dy73_server.party.errands import CREWS
from dy73_server.party.voyage import errand_of
from dy73_server.store.records import Ballot, PartyRecord

BREAK_AFTER = 2  # if this many games in a row open a leg and are for the errand, the next is not
MOST_PLAYS = 2  # a game is not proposed for the errand once the leg has had it this often


def propose(record: PartyRecord, last_game: str, people: int, rng: random.Random) -> None:
    """Propose a game that helps with the errand, or else one that this leg has not had yet.

    It is never the game just played. Games in which most people would only watch are passed over.
    """
    outlines = [rules.outline for rules in newest().values()]
    allowed = [each for each in outlines if _is_allowed(each, record, people)]
    rng.shuffle(allowed)
    errand = errand_of(record) if record.errand.share_left else None
    ways = errand.ways if errand else {}
    # A larger crew has the same errand as the largest in `CREWS`, so it needs the same games.
    helpful = _roomiest([each for each in allowed if each.name in ways], min(people, CREWS[-1]))
    played = record.played
    if len(played) == BREAK_AFTER and all(game in ways for game in played):
        allowed, helpful = [each for each in allowed if each.name not in ways], []
    helpful = [each for each in helpful if played.count(each.name) < MOST_PLAYS]
    helpful = [each for each in helpful if each.name != last_game]
    others = _roomiest([each for each in allowed if each.name != last_game], people)

    def staleness(outline: Outline) -> tuple[int, int]:
        return played.count(outline.name), max(people - outline.seats[1], 0)

    game = min(helpful or others, key=staleness)
    options = {name: rng.choice(values) for name, values in game.party_choices.items()}
    if game.name in ways:
        options |= ways[game.name].options
    record.proposal = Ballot(game.name, options)
    record.chance_proposed |= game.pure_chance


def _is_allowed(outline: Outline, record: PartyRecord, people: int) -> bool:
    """A leg is offered one game of pure chance at most, and never as its final."""
    if outline.pure_chance:
        rules = newest()
        had_one = any(rules[game].outline.pure_chance for game in record.played if game in rules)
        if had_one or record.chance_proposed or len(record.played) == LEG_GAMES - 1:
            return False
    return outline.playable_by(people) and not outline.drop_in


def _roomiest(outlines: list[Outline], people: int) -> list[Outline]:
    """Keep the games that seat at least half of the people, unless there are none."""
    return [each for each in outlines if 2 * each.seats[1] >= people] or outlines
