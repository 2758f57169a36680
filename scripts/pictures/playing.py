"""The steps that scenes share: making moves, launching the client, and marking a shot."""

import contextlib
import time
from collections.abc import Callable

from bench.stage import RIVALS, Stage
from bench.tape import SMALL, Size, TapedClient
from dy73_client import View
from pictures.shots import Shot
from tests.terminal import ENTER, RIGHT

THINKING_SECONDS = 1.4  # a rival's pause, which lets the previous move's animation finish
READING_SECONDS = 0.5


def whose_turn(view: View) -> int:
    return next(seat for seat, actions in enumerate(view.seat_actions) if actions)


def move(stage: Stage) -> None:
    """Make the next move with the last action, which in Cheese Galaxy is the safest."""
    view = stage.view
    stage.act(whose_turn(view), view.seat_actions[whose_turn(view)][-1])


def play_until(stage: Stage, condition: Callable[[View], bool]) -> None:
    while not condition(stage.view):
        move(stage)


def launch_client(stage: Stage, size: Size = SMALL) -> TapedClient:
    """Launch the client, and wait until it has taken Ada's seat."""
    client = stage.launch(size)
    client.listen_until(lambda: stage.view.presence[stage.seat] != "here")
    client.listen_until(lambda: stage.view.presence[stage.seat] == "here")
    client.listen(READING_SECONDS)
    return client


def take_turn(stage: Stage, client: TapedClient) -> None:
    view = stage.view
    if whose_turn(view) != stage.seat:
        client.listen(THINKING_SECONDS)
        move(stage)
        return
    if view.state.get("choosing"):
        client.listen(THINKING_SECONDS)
    else:
        client.see("Your turn")
        client.listen(READING_SECONDS)
    if "pass" in view.seat_actions[stage.seat]:  # Ada gambles
        client.press(RIGHT, "▸Gamble")
        client.listen(READING_SECONDS)
    for _ in range(5):  # a key during an animation only skips it
        client.send(ENTER)
        with contextlib.suppress(TimeoutError):
            client.listen_until(lambda: stage.view.step != view.step, timeout=1)
            return
    raise TimeoutError(f"Enter makes no move on this screen:\n{client.text}")


def call_a_ball(stage: Stage, client: TapedClient | None = None) -> None:
    """Draw a Bingo ball. Every seat daubs it, and claims any prize that it wins."""
    caller = stage.view.seats.index(RIVALS[0])
    stage.act(caller, "draw")
    for seat in range(len(stage.view.seats)):
        daub = f"daub {stage.view.state['drawn'][-1]}"
        if daub in stage.view.seat_actions[seat]:
            _play(stage, client, seat, daub, " ")
            state = stage.view.state
            if any(n == 0 and not state["prizes"][p] for p, n in state["needed"][seat].items()):
                _play(stage, client, seat, "claim", "b")


def _play(stage: Stage, client: TapedClient | None, seat: int, action: str, key: str) -> None:
    if client and seat == stage.seat:
        step = stage.view.step
        client.listen(2 * READING_SECONDS)
        client.send(key)
        client.listen_until(lambda: stage.view.step != step)
    else:
        stage.act(seat, action)


def say(stage: Stage, **lines: str) -> None:
    for name, line in lines.items():
        stage.people[name].say(line)


def film(client: TapedClient, seconds: float) -> Shot:
    began = time.monotonic()
    client.listen(seconds)
    return since(began, client)


def since(began: float, client: TapedClient) -> Shot:
    now = time.monotonic()
    client.listen(0.1)  # so that the tape does not end within a frame
    return Shot(client.tape, began, now, now)
