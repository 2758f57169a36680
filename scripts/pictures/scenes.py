"""The scenes for the menu and each game. Each waits on the table's state or on screen text."""

import time
from collections.abc import Callable
from functools import partial

from bench.stage import RIVALS, Stage, skip_intro
from bench.steering import ARROWS, steer_a_tick
from bench.tape import LARGE, SMALL, Size
from dy73.games.chance import ROUNDS
from pictures import earthling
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
from tests.terminal import DOWN, ENTER

SEED = 3
GALAXY_SEED = 4  # with this seed, Ada's gamble ends in an explosion
SETTLING_SECONDS = 3.2  # for dice to land, before a still


def menu(stage: Stage) -> Shot:
    for name in RIVALS[:3]:
        stage.connect(name)
    client = stage.launch()
    skip_intro(client)
    return film(client, 3)


def high_die(stage: Stage) -> Shot:
    stage.open("high-die", rivals=3)
    stage.start()
    client = launch_client(stage)
    say(stage, Cy="six or nothing")
    for _ in range(3):
        take_turn(stage, client)
    return film(client, SETTLING_SECONDS)


def doubles(stage: Stage) -> Shot:
    stage.open("doubles", rivals=2)
    stage.start()
    play_until(stage, lambda view: view.state["attempts"][1] > 0)
    client = launch_client(stage)
    say(stage, Bo="any moment now", Cy="you said that last time")
    take_turn(stage, client)
    return film(client, SETTLING_SECONDS)


def best_of_five(stage: Stage) -> Shot:
    stage.open("best-of-five", rivals=1)
    stage.start()
    play_until(stage, lambda view: view.state["round"] == 3)
    client = launch_client(stage)
    say(stage, Bo="these dice like me")
    client.listen(READING_SECONDS)
    for _ in range(2):
        take_turn(stage, client)
    return film(client, SETTLING_SECONDS)


def cheese_galaxy(stage: Stage, size: Size = SMALL) -> Shot:
    stage.open("cheese-galaxy", rivals=3)
    stage.start()
    play_until(stage, lambda view: sum(view.state["positions"]) > 80 and whose_turn(view) == 0)
    client = launch_client(stage, size)
    say(stage, Cy="roll it, what could go wrong", Bo="please do")
    take_turn(stage, client)
    while whose_turn(stage.view) != 0 or stage.view.state["choosing"]:
        take_turn(stage, client)
    client.see("Your turn")
    say(stage, Di="is it meant to smell like this")
    return film(client, 1)


def bingo(stage: Stage) -> Shot:
    stage.open("bingo", rivals=3, marking="daub")
    stage.start()
    for _ in range(52):
        call_a_ball(stage)
    client = launch_client(stage)
    say(stage, Di="come on, little balls")
    call_a_ball(stage, client)
    client.listen(1)
    stage.act(2, "claim")
    return film(client, 1)


def liars_dice(stage: Stage) -> Shot:
    stage.open("liars-dice", rivals=3)
    stage.start()
    for seat, bid in enumerate(("bid 2 3", "bid 3 3", "bid 3 6")):
        stage.act(seat, bid)
    client = launch_client(stage)
    say(stage, Bo="i have never told a lie")
    stage.act(3, "bid 4 6")
    client.see("Your turn")
    return film(client, 1)


def cheese_mine(stage: Stage) -> Shot:
    """Film the moment at which everyone's choice is shown, three hauls into a dive."""
    stage.open("cheese-mine", rivals=3)
    stage.start()
    while (state := stage.view.state)["dive"] < 3 or len(state["totals"]) < 3:
        for seat in state["inside"]:
            stays = state["dive"] >= 3 or len(state["totals"]) <= (seat + state["dive"]) % 3
            stage.act(seat, "dig" if stays else "climb")
    client = launch_client(stage)
    say(stage, Cy="we all dig, agreed?", Di="that roof looks fine to me", Bo="agreed")
    for seat, action in enumerate(("dig", "climb", "dig"), 1):
        stage.act(seat, action)
    client.listen(READING_SECONDS)
    client.send(DOWN)
    return film(client, 0.8)


def snakes(stage: Stage, mode: str, ticks: int) -> Shot:
    """Film the three seconds before the given tick, or before fewer than four snakes are left."""
    stage.open("snake", rivals=3, computers=1, mode=mode, speed="normal", level="easy", rounds=3)
    client = stage.launch_and_start()
    say(stage, Bo="mind the walls", Di="mind ME")
    while (state := stage.view.state)["tick"] < ticks:
        if sum(snake["alive"] for snake in state["snakes"]) < 4:
            break
        steer_a_tick(stage, client)
    return since(time.monotonic() - 3, client)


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
    return since(began, client)


def dice_table(stage: Stage) -> Shot:
    stage.open("dice", rivals=2)
    stage.start()
    client = launch_client(stage)
    client.send("sword = d20+7 / d8+4" + ENTER)
    for seat, action in (
        (1, "roll d20+3 initiative"),
        (2, "gmroll d20+6 stealth"),
        (1, "roll 2x d20+6 / d6+2 ac 11 bow"),
        (2, "roll d20+2 dc 14 dex save"),
    ):
        stage.act(seat, action)
        client.listen(READING_SECONDS)
    say(stage, Cy="your turn, Ada")
    client.send("sword adv ac 12" + ENTER)
    client.listen(SETTLING_SECONDS)
    client.send("sword ac 15")  # its odds show as it is typed
    return film(client, 1)


def result(stage: Stage) -> Shot:
    stage.open("best-of-five", rivals=3)
    stage.start()
    play_until(stage, lambda view: view.state["round"] == ROUNDS and whose_turn(view) == 3)
    client = launch_client(stage)
    take_turn(stage, client)
    client.see("Play again")
    loser = max((1, 2, 3), key=lambda seat: stage.view.placings[seat])
    stage.people[stage.view.seats[loser]].say("i was robbed")
    return film(client, 1.6)


SCENES: dict[str, Callable[[Stage], Shot]] = {
    "menu": menu,
    "high-die": high_die,
    "doubles": doubles,
    "best-of-five": best_of_five,
    "cheese-galaxy": cheese_galaxy,
    "bingo": bingo,
    "arena": partial(snakes, mode="arena", ticks=80),
    "trails": partial(snakes, mode="trails", ticks=55),
    "classic": classic,
    "liars-dice": liars_dice,
    "cheese-mine": cheese_mine,
    "earthling": earthling.winner,
    "guide": earthling.guide,
    "dice-table": dice_table,
    "result": result,
    "large": partial(cheese_galaxy, size=LARGE),
}


def shoot(name: str) -> Shot:
    """Play a scene on a server of its own, so that its dice do not depend on the other scenes."""
    with Stage(GALAXY_SEED if name in ("cheese-galaxy", "large") else SEED) as stage:
        return SCENES[name](stage)
