"""Phones at a party, in a real browser and by touch alone."""

import pytest

from dy73.invite import parse_invite
from proxy import PortProxy
from tests.harness import eventually
from tests.newcomer import ROOM, pass_the_intro
from tests.phone import SIDEWAYS, NoWebSockets, phones_link

ENTER = "\r"


def presence(watcher, name):
    return watcher.view.presence[watcher.view.seats.index(name)]


@pytest.mark.parametrize("network", [PortProxy, NoWebSockets])
def test_two_phones_and_a_terminal_play_a_party_game_and_one_phone_is_cut_off(
    web, phone, dy73, connect, closing, network
):
    terminal = dy73("join", web.invite, "--name", "Ada")
    wifi = {name: closing(network(web.web_port)) for name in ("Bo", "Zoë")}
    phones = {name: phone().join(phones_link(web.link, wifi[name].port), name) for name in wifi}
    bo, zoe = phones.values()
    assert bo.page.evaluate("isSecureContext") is False
    pass_the_intro(terminal)
    terminal.see(ROOM)
    bo.tap("talk")
    bo.type("hello 🎲")
    terminal.see("<Bo> hello")

    for each in phones.values():
        each.tap_text("Doubles")  # which only selects it
        each.button("vote: Doubles").wait_for()
        each.tap_text("High Die")
    for each in phones.values():
        each.tap("vote: High Die")
    terminal.choose("High Die")
    watcher = connect(web, "Watcher")
    watcher.watch(eventually(watcher.tables)[0]["table"])
    seats = watcher.wait(lambda view: view.started).seats
    assert sorted(seats) == ["Ada", "Bo", "Zoë"]

    def whose_turn():
        return seats[watcher.view.seat_actions.index(["roll"])]

    def take_a_turn():
        step, name = watcher.view.step, whose_turn()
        if name in phones:
            phones[name].until(lambda: phones[name].page.title().startswith("Your turn"))
            phones[name].tap("roll")
        else:
            terminal.see("Enter roll")
            terminal.send(ENTER)
        watcher.wait(lambda view: view.step > step, timeout=30)

    while whose_turn() != "Zoë":
        take_a_turn()
    wifi["Zoë"].upstream.clear()  # her connection now looks open, and is dead
    wifi["Zoë"].downstream.clear()
    eventually(lambda: presence(watcher, "Zoë") == "away", timeout=30)
    wifi["Zoë"].cut()
    wifi["Zoë"].upstream.set()
    wifi["Zoë"].downstream.set()
    zoe.page.reload()
    eventually(lambda: presence(watcher, "Zoë") == "here", timeout=30)
    while not watcher.view.over:
        take_a_turn()

    assert watcher.view.seats == seats and set(watcher.view.presence) == {"here"}
    for each in phones.values():
        each.see("Next")
    terminal.see("Next: ")
    assert network is PortProxy or all(each.blocked for each in wifi.values())


def test_a_swipe_and_the_pad_steer_a_snake(web, phone, connect):
    bot = connect(web, "Bot")
    bot.open("snake", mode="arena", speed="lockstep", turn_seconds=0)
    ada = phone().join(phones_link(web.link), "Ada")
    ada.tap("free seat")
    bot.wait(lambda view: len(view.seats) == 2, timeout=30)
    bot.start()
    first = bot.wait(lambda view: view.actions).state["snakes"][1]["heading"]
    ada.button("up: steer").wait_for()
    for steer, way in ((ada.swipe, "down"), (lambda way: ada.tap(f"{way}: steer"), first)):
        tick = bot.view.state["tick"]
        steer(way)
        bot.act(bot.view.state["snakes"][0]["heading"])
        moved = bot.wait(lambda view, tick=tick: view.state["tick"] > tick, timeout=30)
        assert moved.state["snakes"][1]["heading"] == way


def test_a_flick_scrolls_as_far_as_it_goes_and_the_next_tap_counts(web, phone):
    ada = phone().join(phones_link(web.link), "Ada")
    ada.tap("more")
    ada.see("▸ Sit out")
    ada.swipe("up", pixels=100)
    ada.see("▸ Star map")
    ada.tap("select")
    ada.see("The way home")


def test_a_double_tap_is_one_tap(web, phone):
    ada = phone().join(phones_link(web.link), "Ada")
    ada.tap("more")
    ada.tap_text("Other tables")
    ada.see("▸ Other tables")
    ada.button("select").evaluate(
        """async (button) => {
          const relabelled = new Promise((seen) => new MutationObserver(seen).observe(
            button, { childList: true }));
          performance.now = () => 0;  // however slow this machine is, no time passes between taps
          button.click();
          await relabelled;
          button.click();
        }"""
    )
    ada.tap("back")
    ada.see(ROOM)


def test_a_players_text_stays_text_and_the_games_invite_is_never_sent(web, phone, connect):
    ada, received = phone(), []
    ada.page.on("websocket", lambda socket: socket.on("framereceived", received.append))
    ada.join(phones_link(web.link), "<b>Ada</b>")
    bot = connect(web, "Bot")
    bot.join_party()
    bot.say("<img src=x onerror=boom()>")
    ada.see("<img src=x")
    bot.say(f"try {web.code}")
    ada.see("try (hidden)")
    bot.say(f"or {web.code.upper().replace('-', ' ')}")
    ada.see("or (hidden)")
    ada.tap("talk")
    ada.tap("earlier")
    ada.until(lambda: ada.page.title().startswith("Chat"))
    ada.tap("never mind")
    ada.tap("back")
    ada.tap("invite")
    ada.see(web.secret)
    assert not ada.page.locator("#game img, #game b").count()
    sent = "".join(received)
    assert web.secret in sent
    assert not any(part in sent for part in (web.code[:9], f":{parse_invite(web.invite).port}"))


def test_the_buttons_are_big_and_apart_and_turning_the_phone_gives_the_wide_layout(web, phone):
    ada = phone().join(phones_link(web.link), "Ada")
    for size, rows in ((None, 30), (SIDEWAYS, 24)):
        if size:
            ada.turn(size)
        ada.until(lambda rows=rows: len(ada.lines) == rows)
        window, leave = ada.page.viewport_size, ada.button("leave").bounding_box()
        boxes = [each.bounding_box() for each in ada.page.locator("#controls button").all()]
        assert len(boxes) > 10
        for box in boxes:
            assert min(box["width"], box["height"]) >= 44
            assert box["x"] + box["width"] <= window["width"]
            assert box["y"] + box["height"] <= window["height"]
            assert box == leave or max(abs(box[axis] - leave[axis]) for axis in "xy") > 48
    ada.tap("talk")
    field = ada.page.get_by_role("textbox")
    assert field.evaluate("input => input === document.activeElement")
    assert field.evaluate("input => parseFloat(getComputedStyle(input).fontSize)") >= 16


def test_a_desktop_browser_is_played_by_its_keyboard(web, phone):
    ada = phone((1100, 640), touch=False)
    ada.page.goto(phones_link(web.link))
    ada.see("call you")
    assert ada.page.get_by_role("textbox").get_attribute("autocorrect") == "off"
    ada.page.keyboard.type("Ada\n")
    ada.see("Esc leave")
    ada.page.keyboard.type("thello there\n")
    ada.see("<Ada> hello there")
    ada.page.keyboard.press("ArrowDown")
    ada.see("▸ Doubles")
