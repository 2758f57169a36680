"""The pictures of the party, taken during one real leg, from the friends' arrival to the voyage.

Bots play most of each game, including Ada's part. The client takes her seat for the recorded parts.
"""

import os
import time
from collections.abc import Iterator
from typing import Any
from unittest import mock

from bench.stage import NAME, RIVALS, Stage, enter_the_room
from bench.steering import steer_a_tick
from bench.tape import TapedClient
from pictures.playing import (
    READING_SECONDS,
    call_a_ball,
    film,
    launch_client,
    play_until,
    say,
    since,
    take_turn,
    whose_turn,
)
from pictures.shots import Shot
from tests.newcomer import ROOM
from tests.terminal import DOWN, ENTER, ESC

Shots = Iterator[tuple[str, Shot]]

SEED = 2  # with this seed, Ada's gamble ends in an explosion
ADDRESS = "ada.example:7373"  # shown in the invite, and never connected to
STILLS = ("card", "party", "podium", "voyage", "briefing")
EVENING = ("arrival", "card", "mine", "galaxy", "bingo", "snakes", "podium", "voyage", "briefing")
LATECOMER = "Ed"
CROWNING_SECONDS = 7  # the last part of the ceremony
ARENA: dict[str, Any] = {"mode": "arena", "speed": "normal", "rounds": 1}
ARENA_TICKS = 60


def shoot() -> dict[str, Shot]:
    with Stage(SEED, ADDRESS) as stage:
        parts = _arrival_and_mine, _cheese_galaxy, _bingo_and_snakes, _final
        return {name: shot for part in parts for name, shot in part(stage)}


def _arrival_and_mine(stage: Stage) -> Shots:
    with mock.patch.dict(os.environ, DY73_CARDS="on"):
        client = stage.launch()
    enter_the_room(client)
    client.listen(2)
    began = time.monotonic()
    for name in RIVALS:
        client.listen(0.45)
        stage.connect(name).join_party()
    say(stage, Cy="where do we get cheese")
    for name, game in zip(RIVALS, ("cheese-mine", "cheese-galaxy", "cheese-mine"), strict=True):
        client.listen(0.4)
        stage.people[name].vote(game)
    _point_at(client, "Cheese Mine", 0.12)
    client.listen(0.6)
    yield "arrival", since(began, client)

    client.send(ENTER)
    client.see("How to play")
    yield "card", film(client, 2.4)
    client.send(ENTER)
    client.see("Your turn")
    client.listen(1)
    client.send(DOWN)
    client.listen_until(lambda: stage.seat in stage.view.state["chosen"])
    for name, action in zip(RIVALS, ("dig", "climb", "dig"), strict=True):
        stage.act(stage.view.seats.index(name), action)
    yield "mine", film(client, 3)
    stage.replace_with_bot(client)
    _fetch_cheese(stage, bold=RIVALS[0])


def _fetch_cheese(stage: Stage, bold: str) -> None:
    """Finish Cheese Mine. Everyone climbs out at once, for the errand, but one digs a little."""
    while not (view := stage.view).over:
        seat = whose_turn(view)
        digs = view.seats[seat] == bold and len(view.state["totals"]) == 1
        stage.act(seat, "dig" if digs else "climb")


def _cheese_galaxy(stage: Stage) -> Shots:
    _begin(stage, "cheese-galaxy")
    latecomer = stage.connect(LATECOMER)
    latecomer.join_party()
    latecomer.back(NAME)
    play_until(
        stage, lambda view: sum(view.state["positions"]) > 80 and whose_turn(view) == stage.seat
    )
    client = launch_client(stage)
    say(stage, Cy="roll it, what could go wrong")
    take_turn(stage, client)
    began = time.monotonic()
    client.listen(1.2)
    say(stage, Bo="Ha!")
    for _ in range(2):
        take_turn(stage, client)
    yield "galaxy", film(client, 2)._replace(began=began, ended=began + 3.6)
    stage.replace_with_bot(client)
    play_until(stage, lambda view: view.over)
    latecomer.leave_party()
    stage.people.pop(LATECOMER).close()


def _bingo_and_snakes(stage: Stage) -> Shots:
    _begin(stage, "bingo")
    for _ in range(22):
        call_a_ball(stage)
    client = launch_client(stage)
    say(stage, Di="come on, little balls", Bo="eyes down, Di")
    client.listen(READING_SECONDS)
    call_a_ball(stage, client)
    yield "bingo", film(client, 1.5)

    while not stage.view.over:
        call_a_ball(stage, client)
        client.listen(0.02)
    client.see("Next:")
    client.listen(1)
    client.press(ESC, ROOM)
    stage.people["Bo"].vote("snake", **ARENA)
    stage.people["Cy"].vote("cheese-galaxy")
    client.listen(1)
    stage.people["Di"].vote("snake", **ARENA)
    say(stage, Cy="one more galaxy", Di="DY-73, who is winning?")
    _point_at(client, "Snake", 0.1)
    yield "party", film(client, 2.5)

    client.send(ENTER)
    client.listen_until(lambda: stage.view.game == "snake" and stage.view.started)
    while (state := stage.view.state)["tick"] < ARENA_TICKS:
        if not all(snake["alive"] for snake in state["snakes"]):
            break
        steer_a_tick(stage, client)
    yield "snakes", since(time.monotonic() - 2.4, client)
    while not stage.view.over:
        steer_a_tick(stage, client, [NAME])  # so that she wins, and soon
    stage.replace_with_bot(client)


def _final(stage: Stage) -> Shots:
    _begin(stage, "cheese-mine")
    _fetch_cheese(stage, bold=NAME)
    client = launch_client(stage)
    client.see("podium")
    client.listen(1)  # the result screen ignores keys at first
    client.send(ENTER)
    client.see("End of the leg")
    client.see("Enter fly on")
    say(stage, Di="again!")
    podium = film(client, 1)
    yield "podium", podium._replace(began=podium.ended - CROWNING_SECONDS)

    client.send(ENTER)
    began = time.monotonic() + 0.1
    client.listen(1.2)
    client.send(" ")  # shows the rest of the story at once
    yield "voyage", film(client, 1.6)._replace(began=began)

    client.press(ENTER, "The twist")
    yield "briefing", film(client, 3.2)


def _point_at(client: TapedClient, title: str, pause: float) -> None:
    client.catch_up()
    for _ in range(20):
        if f"▸ {title}" in client.text:
            return
        client.listen(pause)
        client.move(DOWN)
    raise TimeoutError(f"The cursor never comes to {title} on this screen:\n{client.text}")


def _begin(stage: Stage, game: str) -> None:
    last = stage.view.table
    for name in (NAME, *RIVALS):
        stage.people[name].vote(game)
    for player in stage.people.values():
        player.wait(lambda view: view.table > last and view.started)
