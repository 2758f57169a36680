"""What is played for each picture. Scenes go by the table's state and a few words on screen."""

import contextlib
import time
from collections.abc import Callable
from functools import partial

from bench.stage import RIVALS, Stage, skip_intro
from bench.steering import ARROWS, steer_a_tick
from bench.tape import LARGE, SMALL, Size, TapedClient
from dy73.states import ROUNDS
from dy73_client import View
from pictures.cutting import Shot
from tests.terminal import DOWN, ENTER

SEED = 3
GALAXY_SEED = 4  # with which Ada's gamble ends in an explosion
THINKING_SECONDS = 1.4  # a rival's, which lets the move before it play out
READING_SECONDS = 0.5
SETTLING_SECONDS = 2.0  # for dice to land, before a still


def intro(stage: Stage) -> Shot:
    client = stage.launch()
    client.listen_until(lambda: client.tape.chunks)
    client.listen(0.4)
    return _film(client, 1.8)


def menu(stage: Stage) -> Shot:
    for name in RIVALS[:3]:
        stage.connect(name)
    client = stage.launch()
    skip_intro(client)
    client.listen(1.2)
    began = time.monotonic()
    for _ in range(20):
        client.listen(0.35)
        client.catch_up()
        if "▸ Cheese Galaxy" in client.text:
            break
        client.send(DOWN)
    client.see("▸ Cheese Galaxy")
    client.listen(0.6)
    return _since(began, client)


def high_die(stage: Stage) -> Shot:
    stage.open("high-die", rivals=3)
    stage.start()
    client = _arrive(stage)
    _say(stage, Cy="six or nothing")
    for _ in range(3):
        _take_turn(stage, client)
    return _film(client, SETTLING_SECONDS)


def doubles(stage: Stage) -> Shot:
    stage.open("doubles", rivals=2)
    _play_until(stage, lambda view: view.state["attempts"][1] > 0)
    client = _arrive(stage)
    _say(stage, Bo="any moment now", Cy="you said that last time")
    _take_turn(stage, client)
    return _film(client, SETTLING_SECONDS)


def best_of_five(stage: Stage) -> Shot:
    stage.open("best-of-five", rivals=1)
    _play_until(stage, lambda view: view.state["round"] == 3)
    client = _arrive(stage)
    _say(stage, Bo="these dice like me")
    client.listen(READING_SECONDS)
    began = time.monotonic()
    for _ in range(2):
        _take_turn(stage, client)
    client.listen(1.3)
    ended = time.monotonic()
    return _film(client, 0.7)._replace(began=began + 0.3, ended=ended)


def cheese_galaxy(stage: Stage, size: Size = SMALL) -> Shot:
    stage.open("cheese-galaxy", rivals=3)
    _play_until(stage, lambda view: sum(view.state["positions"]) > 80 and _turn(view) == 0)
    client = _arrive(stage, size)
    _say(stage, Cy="roll it, what could go wrong", Bo="please do")
    _take_turn(stage, client)
    gambled = time.monotonic()
    while _turn(stage.view) != 0 or stage.view.state["choosing"]:
        _take_turn(stage, client)
    client.see("Your turn")
    _say(stage, Di="is it meant to smell like this")
    return _film(client, 1)._replace(began=gambled, ended=gambled + 4.6)


def bingo(stage: Stage) -> Shot:
    stage.open("bingo", rivals=3)
    stage.start()
    for _ in range(38):
        stage.act(1, "draw")
    client = _arrive(stage)
    _say(stage, Di="come on, little balls", Bo="eyes down, Di")
    client.listen(READING_SECONDS)
    began = time.monotonic()
    for _ in range(2):
        stage.act(1, "draw")
        client.listen(1.3)
    ended = time.monotonic()
    return _film(client, 1)._replace(began=began, ended=ended)


def snakes(stage: Stage, mode: str, ticks: int) -> Shot:
    """The last three seconds before that tick, or before fewer than four snakes are left."""
    stage.open("snake", rivals=3, computers=1, mode=mode, speed="normal", level="easy", rounds=3)
    client = stage.launch_and_start()
    _say(stage, Bo="mind the walls", Di="mind ME")
    while (state := stage.view.state)["tick"] < ticks:
        if sum(snake["alive"] for snake in state["snakes"]) < 4:
            break
        steer_a_tick(stage, client)
    return _since(time.monotonic() - 3, client)


def classic(stage: Stage) -> Shot:
    stage.open("snake", mode="classic", trail=True)
    client = stage.launch_and_start()
    began, tick = time.monotonic(), 0
    for heading, cells in (
        ("up", 22), ("right", 9), ("down", 28), ("left", 14), ("up", 16), ("right", 8),
    ):  # fmt: skip
        tick += cells
        client.listen_until(partial(lambda tick: stage.view.state["tick"] >= tick, tick))
        client.send(ARROWS[heading])
    client.listen(0.4)
    return _since(began, client)


def dice_table(stage: Stage) -> Shot:
    stage.open("dice", rivals=2)
    stage.start()
    client = _arrive(stage)
    for seat, dice in ((1, "2d6+3"), (2, "d20adv+5"), (1, "3d6!")):
        stage.act(seat, f"roll {dice}")
        client.listen(READING_SECONDS)
    _say(stage, Cy="roll for strength, Ada")
    client.send("4d6kh3" + ENTER)
    client.listen(SETTLING_SECONDS)
    client.send("3d6+2")  # its odds show as it is typed
    return _film(client, 1)


def result(stage: Stage) -> Shot:
    stage.open("best-of-five", rivals=3)
    _play_until(stage, lambda view: view.state["round"] == ROUNDS and _turn(view) == 3)
    client = _arrive(stage)
    _take_turn(stage, client)
    client.see("Play again")
    loser = max((1, 2, 3), key=lambda seat: stage.view.placings[seat])
    stage.players[loser].say("i was robbed")
    shot = _film(client, 3.2)
    return shot._replace(still=shot.began + 1.6)


SCENES: dict[str, Callable[[Stage], Shot]] = {
    "intro": intro,
    "menu": menu,
    "high-die": high_die,
    "doubles": doubles,
    "best-of-five": best_of_five,
    "cheese-galaxy": cheese_galaxy,
    "bingo": bingo,
    "arena": partial(snakes, mode="arena", ticks=80),
    "trails": partial(snakes, mode="trails", ticks=55),
    "classic": classic,
    "dice-table": dice_table,
    "result": result,
    "large": partial(cheese_galaxy, size=LARGE),
}


def shoot(name: str) -> Shot:
    """Each scene has a server of its own, so its dice do not depend on which others are played."""
    with Stage(GALAXY_SEED if name in ("cheese-galaxy", "large") else SEED) as stage:
        return SCENES[name](stage)


def _turn(view: View) -> int:
    return next(seat for seat, actions in enumerate(view.seat_actions) if actions)


def _move(stage: Stage) -> None:
    """In Cheese Galaxy, the last action is the one that risks least."""
    view = stage.view
    stage.act(_turn(view), view.seat_actions[_turn(view)][-1])


def _play_until(stage: Stage, condition: Callable[[View], bool]) -> None:
    stage.start()
    while not condition(stage.view):
        _move(stage)


def _arrive(stage: Stage, size: Size = SMALL) -> TapedClient:
    client = stage.launch(size)
    client.listen_until(lambda: stage.view.presence[0] != "here")
    client.listen_until(lambda: stage.view.presence[0] == "here")
    client.listen(READING_SECONDS)
    return client


def _take_turn(stage: Stage, client: TapedClient) -> None:
    view = stage.view
    if _turn(view):
        client.listen(THINKING_SECONDS)
        _move(stage)
        return
    if view.state.get("choosing"):
        client.listen(THINKING_SECONDS)
    else:
        client.see("Your turn")
        client.listen(READING_SECONDS)
    for _ in range(5):  # a key during an animation only skips it
        client.send(ENTER)
        with contextlib.suppress(TimeoutError):
            client.listen_until(lambda: stage.view.step != view.step, timeout=1)
            return
    raise TimeoutError(f"Enter makes no move on this screen:\n{client.text}")


def _say(stage: Stage, **lines: str) -> None:
    for name, line in lines.items():
        stage.players[1 + RIVALS.index(name)].say(line)


def _film(client: TapedClient, seconds: float) -> Shot:
    began = time.monotonic()
    client.listen(seconds)
    return _since(began, client)


def _since(began: float, client: TapedClient) -> Shot:
    now = time.monotonic()
    client.listen(0.1)  # so that the tape does not end within a frame
    return Shot(client.tape, began, now, now)
