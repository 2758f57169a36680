"""The pictures of the party, taken during one real leg, from the friends' arrival to the voyage.

Bots play most of each game, including Ada's part. The client takes her seat for the recorded parts.
"""

import time
from collections.abc import Iterator
from typing import Any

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
STILLS = ("party", "podium", "voyage")
EVENING = ("arrival", "dice", "galaxy", "bingo", "result", "snakes", "podium", "voyage")
ARENA: dict[str, Any] = {"mode": "arena", "speed": "normal", "rounds": 1}
ARENA_TICKS = 60


def shoot() -> dict[str, Shot]:
    with Stage(SEED, ADDRESS) as stage:
        parts = _arrival_and_dice, _cheese_galaxy, _bingo_and_snakes, _final
        return {name: shot for part in parts for name, shot in part(stage)}


def _arrival_and_dice(stage: Stage) -> Shots:
    client = stage.launch()
    enter_the_room(client)
    client.listen(2)
    began = time.monotonic()
    for name in RIVALS:
        client.listen(0.45)
        stage.connect(name).join_party()
    say(stage, Cy="i brought cheese")
    for name, game in zip(RIVALS, ("best-of-five", "cheese-galaxy", "best-of-five"), strict=True):
        client.listen(0.4)
        stage.people[name].vote(game)
    _point_at(client, "Best of Five", 0.3)
    client.listen(0.4)
    yield "arrival", since(began, client)

    client.send(ENTER)
    client.listen_until(lambda: (view := stage.people[RIVALS[-1]].view) and view.started)
    say(stage, Bo="these dice like me")
    for _ in range(3):
        take_turn(stage, client)
    client.listen(1.2)
    yield "dice", since(time.monotonic() - 2.4, client)
    _play_out(stage, client)


def _cheese_galaxy(stage: Stage) -> Shots:
    _begin(stage, "cheese-galaxy")
    play_until(
        stage, lambda view: sum(view.state["positions"]) > 80 and whose_turn(view) == stage.seat
    )
    client = launch_client(stage)
    say(stage, Cy="roll it, what could go wrong", Bo="please do")
    take_turn(stage, client)
    began = time.monotonic()
    for _ in range(2):
        take_turn(stage, client)
    yield "galaxy", film(client, 2)._replace(began=began, ended=began + 3.6)
    _play_out(stage, client)


def _bingo_and_snakes(stage: Stage) -> Shots:
    _begin(stage, "bingo")
    for _ in range(38):
        call_a_ball(stage)
    client = launch_client(stage)
    say(stage, Di="come on, little balls", Bo="eyes down, Di")
    client.listen(READING_SECONDS)
    call_a_ball(stage, client)
    stage.act(stage.view.seats.index(RIVALS[0]), "auto 3")
    yield "bingo", film(client, 1.5)

    while not stage.view.over:
        call_a_ball(stage, client)
        client.listen(0.02)
    client.see("Next:")
    began, view = time.monotonic(), stage.view
    loser = max(RIVALS, key=lambda name: view.placings[view.seats.index(name)])
    say(stage, **{loser: "i was robbed"})
    client.listen(2.4)
    yield "result", since(began, client)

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
    _begin(stage, "doubles")
    client = launch_client(stage)
    say(stage, Cy="double or nothing")
    while not stage.view.over:
        take_turn(stage, client)
    client.see("podium")
    client.listen(1)  # the result screen ignores keys at first
    client.send(ENTER)
    began = time.monotonic() + 0.1
    client.listen(1.5)
    say(stage, Di="again!")
    yield "podium", film(client, 3.6)._replace(began=began)

    client.send(ENTER)
    began = time.monotonic() + 0.1
    client.listen(1.6)
    client.send(" ")  # shows the rest of the story at once
    yield "voyage", film(client, 2)._replace(began=began)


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


def _play_out(stage: Stage, client: TapedClient) -> None:
    stage.replace_with_bot(client)
    play_until(stage, lambda view: view.over)
