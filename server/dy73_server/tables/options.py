"""Checks the game and the options that a table is opened with."""

from dy73.games.catalogue import newest
from dy73.games.game import Game
from dy73.games.outline import Options
from dy73.refusal import Refused
from dy73_server import limits


def rules_named(name: str) -> type[Game]:
    games = newest()
    if name not in games:
        known = ", ".join(games)
        raise Refused(f"There is no game called {name[:40]!a}. There are: {known}.", "missing")
    return games[name]


def checked_options(rules: type[Game], given: Options) -> Options:
    """Return every option of the game, with defaults filled in. Refuse any that is wrong."""
    outline = rules.outline
    known = [*outline.choices, *(["load"] if rules.saves else []), "turn_seconds"]
    for name in given:
        if name not in known:
            raise Refused(
                f"{outline.name} has no option {name[:40]!a}. It takes: {', '.join(known)}.",
                "malformed",
            )
    options: Options = {}
    for name, values in outline.choices.items():
        options[name] = given.get(name, values[0])
        if not outline.offers(name, options[name]):
            raise Refused(f"{name} must be one of: {', '.join(map(str, values))}.", "malformed")
    if given.get("load") is not None:
        if not isinstance(given["load"], str):
            raise Refused("load is the name of a saved game.", "malformed")
        options["load"] = given["load"]
    seconds = options["turn_seconds"] = given.get("turn_seconds")
    if seconds is not None and not (
        type(seconds) in (int, float) and 0 <= seconds <= limits.LONGEST_TURN_SECONDS
    ):
        raise Refused(
            f"turn_seconds is a number from 0 (no timer) to {limits.LONGEST_TURN_SECONDS}.",
            "malformed",
        )
    return options


def carried_options(rules: type[Game], old: Options) -> Options:
    """Return the options for playing again: the old choices, if the rules still have them."""
    kept = {name: value for name, value in old.items() if rules.outline.offers(name, value)}
    return checked_options(rules, {**kept, "turn_seconds": old["turn_seconds"]})
