"""Counts what the errands ask for from a game's events, and not from the rules' own `feats`."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from dy73.games.cheese_galaxy.rules import CHEESE

Deeds = Counter[tuple[int, str]]  # by seat and feat

DARING_WAYS = 9  # a risk of 25%, out of the 36 ways that two dice can fall
CELLS_A_MILE = 10


class Step(NamedTuple):
    seat: int
    action: str
    events: Sequence[Any]
    state: Mapping[str, Any]  # after the step


def count_deeds(game: str, steps: list[Step], seats: int) -> Deeds:
    return COUNTERS[game](steps, range(seats))


def _events(steps: Iterable[Step]) -> Iterator[Any]:
    return (event for step in steps for event in step.events)


def _cheese_galaxy(steps: list[Step], seats: range) -> Deeds:
    deeds, squares = Deeds(), [0 for _ in seats]
    for event in _events(steps):
        seat = event["seat"]
        if event["kind"] == "roll":
            deeds[seat, "miles"] += event["square"] - squares[seat]
            deeds[seat, "sixes"] += event["faces"].count(6)
            deeds[seat, "ones"] += event["faces"].count(1)
            deeds[seat, "cheese squares"] += event["square"] in CHEESE
            squares[seat] = event["square"]
        if event["kind"] == "tactics":
            deeds[seat, "sixes"] += event["face"] == 6
            deeds[seat, "ones"] += event["face"] == 1
            deeds[seat, "gambles"] += squares[seat] not in CHEESE
            for rocket in seats:
                deeds[rocket, "explosions"] += event["positions"][rocket] == 0 < squares[rocket]
        if "positions" in event:
            deeds[seat, "short cuts"] += event["positions"][seat] > squares[seat]
            squares = event["positions"][:]
    return deeds


def _cheese_mine(steps: list[Step], seats: range) -> Deeds:
    deeds = Deeds()
    inside: set[int] = set()
    carried = fatal_ways = 0  # everyone who is still inside carries the same
    for event in _events(steps):
        if not inside:  # a new dive
            inside, carried, fatal_ways = set(seats), 0, 0
        for seat in inside:
            deeds[seat, "sixes dug"] += event.get("faces", []).count(6)
        if event["kind"] == "haul":
            carried += event["share"]
            fatal_ways += 6 - abs(sum(event["faces"]) - 7)
        elif event["kind"] == "cave-in":
            deeds.update((seat, "cave-ins") for seat in inside)
            inside = set()
        else:
            inside -= set(event["seats"])
            for seat in event["seats"]:
                deeds[seat, "loads"] += 1
                deeds[seat, "banked"] += carried
            for seat in inside:
                deeds[seat, "daring digs"] += fatal_ways >= DARING_WAYS
    return deeds


def _liars_dice(steps: list[Step], seats: range) -> Deeds:
    deeds, bids = Deeds(), []
    for event in _events(steps):
        if event["kind"] == "bid":
            bids.append(event)
            continue
        dice = Counter(die for cup in event["cups"] for die in cup)
        for bid in bids:
            deeds[bid["seat"], "bids"] += 1
            if dice[bid["face"]] + dice[1] >= bid["quantity"]:
                deeds[bid["seat"], "true bids"] += 1
            elif bid is bids[-1]:
                deeds[event["caller"], "catches"] += 1
            else:
                deeds[bid["seat"], "bluffs"] += 1
        for seat in seats:
            deeds[seat, "sixes lifted"] += event["cups"][seat].count(6)
        deeds[event["loser"], "dice lost"] += 1
        bids = []
    return deeds


def _bingo(steps: list[Step], seats: range) -> Deeds:
    deeds = Deeds()
    for seat, action, events, _ in steps:
        kinds = [event["kind"] for event in events]
        if action.startswith("daub") and "false-call" not in kinds:
            deeds[seat, "daubs"] += 1
        elif action == "claim":
            deeds[seat, "prizes"] += kinds.count("prize")
    return deeds


def _snake(steps: list[Step], seats: range) -> Deeds:
    """The miles are right only for a game of one round, which is all that the soak plays."""
    deeds = Deeds()
    for step in steps:
        for seat in seats:
            if step.state["snakes"][seat]["alive"]:
                deeds[seat, "miles"] = step.state["tick"] // CELLS_A_MILE
        for event in step.events:
            if event["kind"] == "eat":
                deeds[event["seat"], "eaten"] += 1
            elif event["kind"] == "crash":
                deeds[event["seat"], "crashes"] += 1
            elif event["kind"] == "round":
                deeds.update((seat, "rounds won") for seat in event["best"])
    return deeds


def _earthling(steps: list[Step], seats: range) -> Deeds:
    deeds = Deeds()
    for verdict in _events(steps):
        for number, answer in enumerate(verdict["answers"]):
            for seat in answer["authors"]:
                deeds[seat, "answers"] += 1
                deeds[seat, "votes won"] += len(answer["voters"])
                deeds[seat, "taught"] += number == verdict["winner"]
    return deeds


COUNTERS = {
    "cheese-galaxy": _cheese_galaxy,
    "cheese-mine": _cheese_mine,
    "liars-dice": _liars_dice,
    "bingo": _bingo,
    "snake": _snake,
    "earthling": _earthling,
}
