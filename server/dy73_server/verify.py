"""Checks a client's record of a game, by making its seed and playing it again."""

import json
from typing import Any

from dy73.notices import CLOCK, TICK
from dy73.record import FORMAT, GameRecord
from dy73.refusal import Refused
from dy73.seal import broken_pledge, mixed_seed
from dy73.shapes import misfit
from dy73_server.games import GAMES
from dy73_server.games.game import BEGIN, RESUME, SAVE, SAVE_NEW, SAVED
from dy73_server.play import Play

MAX_STEPS = 2_000_000  # more than a day of Snake


class NotARecord(Exception):
    """The file cannot be checked. The text continues a sentence that begins with its name."""


class Altered(Exception):
    """The record is not what its seed and actions give. The text names the place."""


def verify(record: dict[str, Any]) -> None:
    if record.get("format") != FORMAT:
        raise NotARecord("is not the record of a DY-73 game")
    if path := misfit(record, GameRecord):
        raise NotARecord(f"has a missing or wrong value at {path[1:]}")
    rules = GAMES.get(record["game"])
    if rules is None or rules.version != record["rules"]:
        raise NotARecord("is of a game, or of rules, that this version of DY-73 does not have")
    if not 0 < record["length"] <= MAX_STEPS:
        raise NotARecord(f"must have between 1 and {MAX_STEPS:,} steps")
    if problem := broken_pledge(record["pledges"]):
        raise Altered(problem)
    seats, options = len(record["seats"]), record["options"]
    try:
        fewest, most = rules.seat_range(options)
        valid = fewest <= seats <= most and all(options[k] in v for k, v in rules.choices.items())
    except (LookupError, TypeError):
        valid = False
    if not valid:
        raise Altered(f"The seats and options are not ones that {rules.name} can have.")
    play = Play(rules, seats, options, mixed_seed(record["pledges"], record["repeatable"]))
    for step in record["steps"]:
        if not play.length <= step["step"] < record["length"]:
            raise Altered(f"Step {step['step']} is out of order.")
        _quiet_ticks(play, step["step"])
        _check_step(play, step, record["seats"])
    _quiet_ticks(play, record["length"])
    if play.game.winners is None and record["closed"] is None:
        raise Altered(f"The record ends at step {play.length}, before the game does.")
    _compare("The final state", "is", record["state"], play.game.state())
    _compare("The list of winners", "is", record["winners"], play.game.winners or [])


def _quiet_ticks(play: Play, until: int) -> None:
    while play.length < until:
        if play.game.tick_seconds is None:
            raise Altered(f"Step {play.length} is missing.")
        _check_step(play, {"step": play.length, "seat": CLOCK, "action": TICK, "events": []}, [])


def _check_step(play: Play, step: dict[str, Any], names: list[str]) -> None:
    seat, action = step["seat"], step["action"]
    who = names[seat] if 0 <= seat < len(names) else "the server"
    place = f"Step {step['step']} ({who}: {action[:40]})"
    try:
        if not _allowed(play, seat, action):
            raise Refused("The rules do not allow it there.")
        events = play.take(seat, action)
    except Refused as refusal:
        raise Altered(f"{place} cannot have happened. {refusal}") from None
    except (LookupError, TypeError, ValueError, AttributeError):
        raise Altered(f"{place} cannot be played with these options.") from None
    if events or step["events"]:
        _compare(place, "shows", step["events"], events)


def _allowed(play: Play, seat: int, action: str) -> bool:
    game = play.game
    if play.length == 0 or action == BEGIN:
        return (play.length, seat, action) == (0, CLOCK, BEGIN)
    if game.winners is not None:
        return False
    if seat == CLOCK:
        return (
            (action == TICK and game.tick_seconds is not None)
            or (action == RESUME and game.needs_warning)
            or (action.startswith(SAVED) and game.saveable)
        )
    return (
        0 <= seat < game.seats
        and action not in (SAVE, SAVE_NEW)
        and bool(game.actions(seat))
        and game.check(seat, action)
    )


def _compare(place: str, verb: str, recorded: Any, replayed: Any) -> None:
    replayed = json.loads(json.dumps(replayed))
    if recorded == replayed:
        return
    # Narrow it down to the first value that differs.
    key = ""
    while True:
        if isinstance(recorded, dict) and isinstance(replayed, dict):
            keys = [k for k in {**replayed, **recorded} if recorded.get(k) != replayed.get(k)]
            if not keys:
                break
            key, recorded, replayed = f"{keys[0]} ", recorded.get(keys[0]), replayed.get(keys[0])
        elif _lists_of_records(recorded, replayed):
            recorded, replayed = next(
                p for p in zip(recorded, replayed, strict=True) if p[0] != p[1]
            )
        else:
            break
    raise Altered(
        f"{place} {verb} {key}{json.dumps(recorded)[:60]},"
        f" but playing it again gives {json.dumps(replayed)[:60]}."
    )


def _lists_of_records(recorded: Any, replayed: Any) -> bool:
    return (
        isinstance(recorded, list)
        and isinstance(replayed, list)
        and len(recorded) == len(replayed)
        and all(isinstance(item, dict) for item in replayed)
    )
