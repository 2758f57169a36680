"""Measure the browser door with a real Chromium: opening, Snake, swipes and idle guests."""

import random
import statistics
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import cycle, islice, takewhile
from pathlib import Path
from urllib.parse import urlsplit

import psutil

from bench.figures import (
    cpu_seconds,
    percentile,
    print_figure,
    print_ratio,
    resident_megabytes,
    run_parts,
)
from bench.keys import LAP
from bench.stage import NAME, RIVALS, Stage
from bench.steering import best_heading, steer_a_tick
from dy73.games.snake.types import SNAKE_SPEEDS
from proxy import PERFECT, Network, PortProxy
from tests.phone import SIDEWAYS, UPRIGHT, NoWebSockets, Phone, chromium, phones_link

GUEST = "Zoe"
OPENINGS = 11
PLAY_SECONDS = 30
SWIPES = 120
TICK_MS = SNAKE_SPEEDS["normal"] * 1000
SIXTY_MS = Network(round_trip=(0.06, 0.06))
IDLE_GUESTS = 12
SETTLE_SECONDS, IDLE_SECONDS = 15, 20

WHEN_ASKED_FOR_A_NAME = """new MutationObserver(() => {
  if (document.body?.textContent.includes("call you")) {
    requestAnimationFrame(() => { window.askedAt ??= performance.now(); });
  }
}).observe(document, { subtree: true, childList: true });"""

# Upright, the player's own head is the only arrow in the picture. This notes when each swipe was
# made, where the head then was, and when the head was first painted with the new heading.
WATCH_SWIPES = """() => {
  window.swipes = [];
  const rows = document.querySelectorAll("#words p").length;
  const pen = document.querySelector("canvas").getContext("2d");
  const paint = pen.fillText.bind(pen);
  let head = null;
  addEventListener("pointermove", () => swipes.push({ at: performance.now(), head }), true);
  pen.fillText = (text, x, y, width) => {
    paint(text, x, y, width);
    if (!"▲▼◄►".includes(text)) return;
    const cell = [(x * 44) / pen.canvas.width, (y * rows) / pen.canvas.height].map(Math.floor);
    head = { arrow: text, x: cell[0], y: cell[1] };
    const last = swipes.at(-1);
    if (last && text !== last.head.arrow) last.wait ??= performance.now() - last.at;
  };
}"""


@contextmanager
def _guest(stage: Stage, browser, size=UPRIGHT, network=PERFECT, proxy=PortProxy) -> Iterator:
    """Yield a phone that has taken a seat at the stage's table, and the network that it is on."""
    with proxy(urlsplit(stage.link).port, network) as wifi, closing(Phone(browser, size)) as phone:
        phone.join(phones_link(stage.link, wifi.port), GUEST).tap("free seat")
        phone.until(lambda: GUEST in stage.view.seats)
        yield phone, wifi


def _door_and_guests(stage: Stage) -> list[int]:
    return [child.pid for child in psutil.Process(stage.server.process.pid).children(True)]


def opening(_: Path) -> None:
    waits, sizes = [], []
    with chromium() as browser, Stage(web=True) as stage:
        stage.connect(NAME)
        for _attempt in range(OPENINGS):
            with PortProxy(urlsplit(stage.link).port) as wifi, closing(Phone(browser)) as phone:
                phone.page.add_init_script(WHEN_ASKED_FOR_A_NAME)
                phone.page.goto(phones_link(stage.link, wifi.port))
                waits.append(phone.until(lambda: phone.page.evaluate("window.askedAt")))
                sizes.append(wifi.bytes_carried / 1000)
                phone.page.wait_for_timeout(1000)
    print_ratio("Link to name prompt, median / a second", statistics.median(waits), 1000, "ms")
    print_figure("  the slowest", max(waits), "ms")
    print_figure("  sent and received, with headers, at most", max(sizes), "kB")


def six_snakes(_: Path) -> None:
    cases = [("upright", UPRIGHT, PortProxy), ("sideways", SIDEWAYS, PortProxy)]
    with chromium() as browser:
        for label, size, proxy in [*cases, ("upright, polling", UPRIGHT, NoWebSockets)]:
            with Stage(web=True) as stage:
                stage.open("snake", computers=4, mode="arena", speed="fast", rounds=5)
                with _guest(stage, browser, size, proxy=proxy) as (phone, wifi):
                    _play_snake(stage, phone, wifi, label)


def _play_snake(stage: Stage, phone: Phone, wifi: PortProxy, label: str) -> None:
    """The terminal and the phone each steer a snake, against four of DY-73's."""
    terminal = stage.launch_and_start()
    pids = [terminal.process.pid, *_door_and_guests(stage)]
    seat, alive = stage.view.seats.index(GUEST), []
    before, carried, began = list(map(cpu_seconds, pids)), wifi.bytes_carried, time.monotonic()
    while (seconds := time.monotonic() - began) < PLAY_SECONDS and not stage.view.over:
        steer_a_tick(stage, terminal, [NAME])
        state = stage.view.state
        alive.append(sum(snake["alive"] for snake in state["snakes"]))
        snake, way = state["snakes"][seat], best_heading(state, seat, trails=False)
        if snake["alive"] and way != snake["heading"]:
            phone.swipe(way)
    used = [100 * (cpu_seconds(pid) - old) / seconds for pid, old in zip(pids, before, strict=True)]
    print(f"Fast Arena for six, {label}, with {statistics.mean(alive):.1f} alive on average")
    print_ratio("  CPU, guest and door / terminal", sum(used[1:]), used[0], "% of a core")
    print_figure("    of which the door", used[1], "% of a core")
    print_figure("  sent and received", (wifi.bytes_carried - carried) / seconds / 1000, "kB/s")


def swipes(_: Path) -> None:
    cases = [("Loopback", PERFECT, PortProxy), ("60 ms", SIXTY_MS, PortProxy)]
    with chromium() as browser:
        for label, network, proxy in [*cases, ("60 ms, polling", SIXTY_MS, NoWebSockets)]:
            with Stage(web=True) as stage:
                stage.open("snake", mode="arena", speed="normal")
                with _guest(stage, browser, network=network, proxy=proxy) as (phone, _wifi):
                    _run_laps(stage, phone, label)


def _run_laps(stage: Stage, phone: Phone, label: str) -> None:
    """The phone's snake laps the middle of the field, alone."""
    watcher, chance = stage.people[RIVALS[0]], random.Random(1)
    stage.people[NAME].leave()
    phone.tap_text("Start the game")
    phone.tap("start")
    phone.see("YOU")
    phone.until(lambda: "YOU" not in phone.text)
    phone.page.evaluate(WATCH_SWIPES)
    corners = []
    for way, due in islice(cycle(LAP), SWIPES):
        watcher.wait(lambda view, due=due: due(*view.state["snakes"][0]["body"][0]))
        time.sleep(chance.uniform(0, TICK_MS / 1000))  # to land anywhere in a tick
        phone.swipe(way)
        turned = watcher.wait(lambda view, way=way: view.state["snakes"][0]["heading"] == way)
        corners.append(_last_corner(turned.state["snakes"][0]["body"], way))
    time.sleep(0.5)
    made = phone.page.evaluate("swipes")
    waits = [swipe["wait"] for swipe in made]
    # The field's place on the screen is the same for every turn that was made where it was seen.
    offsets = [
        (swipe["head"]["x"] - x, swipe["head"]["y"] - y)
        for swipe, (x, y) in zip(made, corners, strict=True)
    ]
    astray = len(offsets) - offsets.count(statistics.mode(offsets))
    print_ratio(
        f"{label}: swipe to screen, median / a tick", statistics.median(waits), TICK_MS, "ms"
    )
    print_ratio("  95th percentile / a tick", percentile(waits, 0.95), TICK_MS, "ms")
    print_ratio("  turns on another cell than was seen / all", astray, len(made), "turns")


def _last_corner(body: list[list[int]], heading: str) -> list[int]:
    unchanging = 0 if heading in ("up", "down") else 1
    return [*takewhile(lambda cell: cell[unchanging] == body[0][unchanging], body)][-1]


def idle(_: Path) -> None:
    with chromium() as browser, Stage(web=True) as stage:
        stage.connect(NAME)
        phones = [
            Phone(browser).join(phones_link(stage.link), f"Guest {n}") for n in range(IDLE_GUESTS)
        ]
        phones[0].page.wait_for_timeout(SETTLE_SECONDS * 1000)
        door, *guests = _door_and_guests(stage)
        assert len(guests) == IDLE_GUESTS
        pids = [door, *guests, stage.server.process.pid]
        before = list(map(cpu_seconds, pids))
        phones[0].page.wait_for_timeout(IDLE_SECONDS * 1000)
        used = [cpu_seconds(pid) - old for pid, old in zip(pids, before, strict=True)]
        what = f"{IDLE_GUESTS} idle guests and the door, in the party's room"
        print_figure(what, 100 * sum(used[:-1]) / IDLE_SECONDS, "% of a core")
        print_figure("  the server meanwhile", 100 * used[-1] / IDLE_SECONDS, "% of a core")
        print_figure(
            "Memory for each guest", statistics.mean(map(resident_megabytes, guests)), "MB"
        )
        print_figure("Memory for the door", resident_megabytes(door), "MB")


if __name__ == "__main__":
    run_parts({"opening": opening, "snake": six_snakes, "swipes": swipes, "idle": idle}, __doc__)
