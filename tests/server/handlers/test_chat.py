import logging

from dy73.notices import ChatLine
from dy73_server import limits
from dy73_server.limits import CHAT_BACKLOG
from tests.harness import eventually

NASTY = "a\x1b[31m\x1b]0;title\x07b\r\nc\u202ed\x9b\x00"


def said(player):
    player.players()  # whatever was sent before this answer has now arrived
    return [(line.name, line.text) for line in player.chat]


def test_table_talk_stays_at_the_table_and_lobby_talk_in_the_lobby(ada, bo, cy):
    bo.watch(ada.open("doubles"))
    ada.say("at the table")
    cy.say("in the lobby")
    assert said(ada) == said(bo) == [("Ada", "at the table")]
    assert said(cy) == [("Cy", "in the lobby")]
    bo.leave()
    assert said(bo) == [("Ada", "at the table"), ("Cy", "in the lobby")]


def test_a_newcomer_gets_only_the_latest_lines(server, ada, connect, limit):
    limit(CHAT_BURST=100)
    for number in range(CHAT_BACKLOG + 2):
        ada.say(str(number))
    assert said(connect(server, "Bo")) == [("Ada", str(n + 2)) for n in range(CHAT_BACKLOG)]


def test_names_and_chat_are_plain_on_the_wire_and_in_the_log(server, connect, wire, caplog):
    caplog.set_level(logging.INFO)
    listener = wire(server)
    listener.hello("Bo")
    nasty = connect(server, NASTY)
    nasty.say(NASTY)
    assert ((line := listener.expect(ChatLine)).name, line.text) == ("ab cd", "ab cd")
    nasty.open("doubles")
    nasty.add_guest(NASTY)
    assert nasty.view.seats == ["ab cd", "ab cd (2)"]
    eventually(lambda: "ab cd connected" in caplog.messages)
    assert all(message.isprintable() for message in caplog.messages)


def test_names_and_chat_have_limits_of_length(server, ada, connect, refused):
    ada.say("x" * 200)
    refused("limit", "200 characters", ada.say, "x" * 201)
    refused("malformed", "visible", ada.say, " \u200b\n")
    assert connect(server, "李" * 24).name == "李" * 24
    refused("limit", "24 characters", connect, server, "x" * 25)
    refused("malformed", "visible", connect, server, "")


def test_a_burst_of_chat_is_cut_short(server, wire):
    client = wire(server)
    client.hello("Ada")
    for number in range(1, 101):
        client.send("say", number, "again")
    codes = [getattr(client.answer(), "code", None) for _ in range(100)]
    assert codes[: limits.CHAT_BURST] == [None] * limits.CHAT_BURST
    assert codes.count("limit") > 70
