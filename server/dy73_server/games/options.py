"""Checks the game and the options that a table is opened with."""

from typing import Any

from dy73.refusal import Refused
from dy73_server import limits
from dy73_server.games import GAMES
from dy73_server.games.game import Game, Options


def rules_named(name: str) -> type[Game]:
    if name not in GAMES:
        games = ", ".join(GAMES)
        raise Refused(f"There is no game called {name[:40]!a}. There are: {games}.", "missing")
    return GAMES[name]


def checked_options(rules: type[Game], given: dict[str, Any]) -> Options:
    """Every option of the game, with defaults filled in."""
    known = [*rules.choices, *(["load"] if rules.saveable else []), "turn_seconds"]
    for name in given:
        if name not in known:
            raise Refused(
                f"{rules.name} has no option {name[:40]!a}. It takes: {', '.join(known)}.",
                "malformed",
            )
    options: Options = {}
    for name, values in rules.choices.items():
        value = options[name] = given.get(name, values[0])
        if type(value) is not type(values[0]) or value not in values:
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
