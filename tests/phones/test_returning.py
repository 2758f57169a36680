"""A phone that sleeps, reloads, or finds the door changed."""

import contextlib

from proxy import PortProxy
from tests.harness import eventually
from tests.newcomer import ROOM
from tests.phone import phones_link
from tests.server.hosting.door_server import WebServer


def members(player):
    return {member["name"]: member["presence"] for member in player.party()["members"]}


def say(phone, listener, text):
    phone.tap("talk")
    phone.type(text)
    return eventually(lambda: [line.name for line in listener.chat if line.text == text])


def test_a_phone_that_wakes_or_loses_its_socket_reconnects(web, phone, connect, closing):
    wifi = closing(PortProxy(web.web_port))
    ada, entries, bot = phone(), [], connect(web, "Bot")
    bot.join_party()
    ada.page.on("request", lambda sent: sent.url.endswith("/enter") and entries.append(sent))
    ada.join(phones_link(web.link, wifi.port), "Ada")
    for wake in (
        lambda: ada.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))"),
        wifi.cut,
    ):
        before = len(entries)
        wake()
        ada.until(lambda before=before: len(entries) > before)
        bot.say(news := f"news {before}")
        ada.see(news)
    assert say(ada, bot, "still here") == ["Ada"]


def test_the_page_says_that_the_server_has_stopped_and_returns_with_it(tmp_path, phone, connect):
    with contextlib.ExitStack() as first:
        link = first.enter_context(WebServer(tmp_path / "data")).link
        ada = phone().join(phones_link(link), "Ada")
        ada.tap("talk")
        ada.see("Say:")
        ada.page.keyboard.insert_text("half a thought")
        ada.see("Say: half a thought")
    ada.see_curtain("The arcade has closed")
    with WebServer(tmp_path / "data") as web:
        assert web.link == link
        bot = connect(web, "Bot")
        bot.join_party()
        eventually(lambda: members(bot) == {"Ada": "here", "Bot": "here"}, timeout=30)
        ada.tap("talk")
        ada.see("Say: half a thought")
        ada.tap("never mind")
        assert say(ada, bot, "back again") == ["Ada"]


def test_a_phone_that_has_been_away_is_not_shown_a_result_twice(web, phone, connect):
    ada, link, bot = phone(), phones_link(web.link), connect(web, "Bot")

    def go_away_and_return():
        ada.page.goto("about:blank")
        ada.until(lambda: members(bot)["Ada"] == "away")
        ada.page.goto(link)
        return ada.see("Next: ", ROOM)

    ada.join(link, "Ada").tap("play High Die")
    ada.tap("roll")
    ada.see("Next: ")
    bot.join_party()
    assert go_away_and_return() == "Next: "
    ada.tap("room")
    ada.see(ROOM)
    assert go_away_and_return() == ROOM


def test_a_replaced_link_keeps_out_a_removed_phone_but_not_one_that_stayed(web, phone, connect):
    old = phones_link(web.link)
    ada, bo = phone().join(old, "Ada"), phone().join(old, "Bo")
    host = connect(web, "Host", host_key=web.host_key)
    host.remove_player("Bo")
    bo.see_curtain("removed")
    ada.until(lambda: ada.page.url == phones_link(web.link) != old)
    ada.page.reload()
    ada.see(ROOM)
    bo.page.reload()
    bo.see_curtain("This link does not work")
    assert bo.page.url == old


def test_a_second_tab_takes_over_and_a_player_who_leaves_can_come_back(web, phone):
    ada = phone().join(phones_link(web.link), "Ada")
    first = ada.page
    ada.new_tab()
    ada.page.goto(phones_link(web.link))
    ada.see(ROOM)
    first.get_by_text("You are playing in another tab").wait_for()
    first.close()
    ada.tap("leave")
    ada.tap_text("Yes, leave")
    ada.see("▸ Yes, leave")
    ada.tap("select")
    ada.see_curtain("Goodbye")
    ada.tap("Come back in")
    ada.see(ROOM)
    assert "call you" not in ada.text
