"""What the party may vote for, and which vote wins."""

import contextlib
from collections.abc import Callable, Sequence

from dy73.outlines import Options
from dy73.refusal import Refused
from dy73_server import limits
from dy73_server.store.records import Ballot, Member, PartyRecord
from dy73_server.tables.options import checked_options, rules_named

Cast = tuple[Member, Ballot]


def checked_ballot(game: str, given: Options) -> Ballot:
    rules = rules_named(game)
    narrowed = rules.outline.in_party
    allowed = {
        name: tuple(value for value in rules.outline.choices[name] if value != barred)
        for name, barred in rules.outline.not_in_party.items()
    }
    for name, values in (allowed | dict(narrowed)).items():
        if given.get(name, values[0]) not in values:
            choices = ", ".join(map(str, values))
            raise Refused(f"In the party, {name} must be one of: {choices}.", "malformed")
    options = checked_options(rules, {name: values[0] for name, values in narrowed.items()} | given)
    if "load" in options:
        raise Refused("The party plays new games. Load a saved one at a table of your own.")
    seconds = options["turn_seconds"]
    shortest, longest = limits.SHORTEST_PARTY_TURN_SECONDS, limits.PARTY_TURN_SECONDS
    if seconds and not shortest <= seconds <= longest:
        raise Refused(
            f"In the party, turn_seconds is from {shortest:g} to {longest:g}, or 0 for no timer.",
            "malformed",
        )
    return Ballot(game, options)


def still_offered(votes: list[tuple[int, Ballot]]) -> list[tuple[int, Ballot]]:
    """The journal's votes may be for what another version of the server had."""
    kept = []
    for player, ballot in votes:
        with contextlib.suppress(Refused):
            kept.append((player, checked_ballot(ballot.game, ballot.options)))
    return kept


def withdraw(record: PartyRecord, player: int) -> None:
    record.votes = [vote for vote in record.votes if vote[0] != player]


def cast_by(record: PartyRecord, present: Sequence[Member]) -> list[Cast]:
    """The earliest first. Guests vote as their keyboard does."""
    return [(m, ballot) for player, ballot in record.votes for m in present if m.player == player]


def winner(cast: list[Cast]) -> Ballot:
    """First the game, and then among its voters the options."""
    for_the_game = _most(cast, lambda ballot: ballot.game)
    return _most(for_the_game, lambda ballot: ballot.options)[0][1]


def _most(cast: list[Cast], choice: Callable[[Ballot], object]) -> list[Cast]:
    """A tie goes to the voter with the fewest points, and then to the one who voted first."""

    def alike(ballot: Ballot) -> list[Cast]:
        return [vote for vote in cast if choice(vote[1]) == choice(ballot)]

    return alike(min(cast, key=lambda vote: (-len(alike(vote[1])), vote[0].points))[1])
