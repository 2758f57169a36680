"""Checks a client's record of a game, by rebuilding its seed and playing the game again."""

import json
from collections.abc import Iterable, Mapping
from typing import Any

from dy73.commit_reveal import check_secrets, mixed_seed
from dy73.games.catalogue import rules_of
from dy73.games.game import BEGIN, GameWithSecrets
from dy73.games.outline import SEATS_EVER
from dy73.games.play import Play
from dy73.games.secrecy import every_seat
from dy73.notices import CLOCK, TICK
from dy73.record import FORMAT, GameRecord
from dy73.refusal import Refused
from dy73.wire.shapes import find_mismatch

MAX_STEPS = 2_000_000  # more than a day of Snake
SHORT_LIST = 6  # a list of up to this many numbers, such as a throw of dice, is reported whole


class NotARecord(Exception):
    """The file cannot be checked. The message is written to follow the file's name."""


class Altered(Exception):
    """The record differs from what its seed and actions give. The message says where."""


def verify(record: dict[str, Any]) -> int:
    """Raise `NotARecord` or `Altered` unless the record is sound.

    Return how many steps could not be checked, because they were hidden from the record's client.
    """
    if record.get("format") != FORMAT:
        raise NotARecord("is not the record of a DY-73 game")
    if path := find_mismatch(record, GameRecord):
        raise NotARecord(f"has a missing or wrong value at {path[1:]}")
    return play_again(record, record["steps"])


def play_again(record: Mapping[str, Any], steps: Iterable[Mapping[str, Any]]) -> int:
    """Do the work of `verify`, given a well-formed record and its steps as a stream."""
    try:
        rules = rules_of(record["game"], record["rules"])
    except LookupError:
        lacking = f"version {record['rules']} of the rules of {record['game'][:40]!a}"
        raise NotARecord(f"needs {lacking}, which this DY-73 does not have. Upgrade it") from None
    if record["length"] == 0 and record["closed"] is not None:
        raise NotARecord("is of a table that was closed with no game to check")
    if not 0 < record["length"] <= MAX_STEPS:
        raise NotARecord(f"must have between 1 and {MAX_STEPS:,} steps")
    if record["doubts"]:
        raise Altered(f"The client noted: {record['doubts'][0][:200]}")
    if problem := check_secrets(record["pledges"]):
        raise Altered(problem)
    own = record["own_commitment"]
    if own is not None and all(pledge["commitment"] != own for pledge in record["pledges"][1:]):
        raise Altered("The client's own commitment is not among the pledges.")
    outline, seats, options = rules.outline, len(record["seats"]), record["options"]
    if not rules.accepts(options):
        raise Altered(f"The options are not ones that {outline.name} can have.")
    fewest, most = outline.seat_range(options)
    if not fewest <= seats <= (SEATS_EVER if outline.drop_in else most):
        raise Altered(f"This game of {outline.name} cannot have {seats} seats.")
    play = Play(rules, seats, options, mixed_seed(record["pledges"], record["repeatable"]))
    hidden = rules.hidden_placeholder if issubclass(rules, GameWithSecrets) else None
    unchecked = 0
    for step in steps:
        if not play.length <= step["step"] < record["length"]:
            raise Altered(f"Step {_brief(step['step'])} is out of order.")
        _play_empty_ticks(play, step["step"])
        if hidden and step["action"] == step.get("played", hidden) == hidden:
            play.length += 1  # it can be skipped, as no later step depends on it
            unchecked += 1
        else:
            _check_step(play, step, record["seats"], hidden)
    _play_empty_ticks(play, record["length"])
    if play.game.winners is None and record["closed"] is None:
        raise Altered(f"The record ends at step {play.length}, before the game does.")
    state = play.seen_by(record.get("mine", ()), play.game.state())
    _compare("The end of the game", "state", record["state"], state)
    _compare("The end of the game", "winners", record["winners"], play.game.winners or [])
    return unchecked


def _play_empty_ticks(play: Play, until: int) -> None:
    """Fill a gap in the record, which may stand only for ticks in which nothing happened."""
    while play.length < until:
        step = play.length
        if play.game.winners is not None:
            raise Altered(f"The record goes on at step {step}, after the game has ended.")
        if not step or not play.game.expects(TICK):
            raise Altered(f"Step {step} is missing.")
        if events := play.seen_by((), play.take(CLOCK, TICK)):
            raise Altered(f"Step {step} is missing. Playing it again gives {_brief(events)}.")


def _check_step(play: Play, step: Mapping[str, Any], names: list[str], hidden: str | None) -> None:
    # "action" is what the client saw live, and "played" is what the replay said afterwards. A
    # replay may leave out a hidden action's words, so prefer "action" if the client saw it whole.
    saw_it_all = hidden is not None and step["action"] != hidden
    seat = step["seat"]
    action = step["action"] if saw_it_all else step.get("played", step["action"])
    who = names[seat] if 0 <= seat < len(names) else "the server"
    place = f"Step {step['step']} ({who[:48]}: {action[:40]})"
    try:
        if not _allowed(play, seat, action):
            raise Refused("The rules do not allow it there.")
        play.take(seat, action)
    except Refused as refusal:
        raise Altered(f"{place} cannot have happened. {refusal}") from None
    except UnicodeError:
        raise Altered(f"{place} cannot have happened. It is not text.") from None
    shown, events = play.seen_by(step.get("mine", [seat]), play.latest[2:])
    if shown != step["action"]:
        _compare(place, "action", step["action"], shown)
    if events or step["events"]:
        _compare(place, "events", step["events"], events)
    if "revealed" in step and not saw_it_all:
        revealed = play.seen_by(every_seat(len(names)), play.latest[3])
        _compare(place, "revealed", step["revealed"], revealed)


def _allowed(play: Play, seat: int, action: str) -> bool:
    game = play.game
    if play.length == 0 or action == BEGIN:
        return (play.length, seat, action) == (0, CLOCK, BEGIN)
    if game.winners is not None:
        return False
    if seat == CLOCK:
        return game.expects(action)
    return 0 <= seat < game.seats and bool(game.actions(seat)) and game.check(seat, action)


def _compare(place: str, path: str, recorded: Any, replayed: Any) -> None:
    """Raise `Altered` if the values differ, naming the first difference, as `events[0].faces`."""
    replayed = json.loads(json.dumps(replayed))
    if recorded == replayed:
        return
    while (key := _first_difference(recorded, replayed)) is not None:
        path += f"[{key}]" if isinstance(key, int) else f".{key}"
        recorded, replayed = recorded[key], replayed[key]
    difference = f"{path} {_brief(recorded)}, but playing it again gives {_brief(replayed)}"
    raise Altered(f"{place} has {difference}.")


def _first_difference(recorded: Any, replayed: Any) -> Any:
    """Return the first key or index that differs, or None to report the values whole."""
    if isinstance(recorded, dict) and isinstance(replayed, dict):
        keys: Iterable[Any] = (key for key in replayed if key in recorded)
    elif isinstance(recorded, list) and isinstance(replayed, list):
        if len(replayed) <= SHORT_LIST and all(type(item) is int for item in replayed):
            return None
        keys = range(min(len(recorded), len(replayed)))
    else:
        return None
    return next((key for key in keys if recorded[key] != replayed[key]), None)


def _brief(value: Any) -> str:
    try:
        text = json.dumps(value, default=repr, skipkeys=True)  # a server can send bytes
    except RecursionError:
        return "nested too deeply to show"
    return text if len(text) <= 70 else f"{text[:33]}...{text[-33:]}"
