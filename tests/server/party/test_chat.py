"""One conversation follows the party."""

from dy73.notices import ChatLine
from dy73_server.runtime import router
from tests.harness import begin
from tests.server.party.evening import finish, remarks, said


def test_one_chat_runs_through_the_room_and_every_table(evening):
    ada, bo = both = evening.gather(2)
    ada.say("in the room")
    begin(both)
    bo.say("in a game")
    finish(both)
    ada.say("at the result")
    begin(both)
    lines = [("Ada", "in the room"), ("Bo", "in a game"), ("Ada", "at the result")]
    assert said(ada) == said(bo) == said(evening.arrive("Cy")) == lines
    assert {line.table for line in bo.chat} == {None}


def test_a_member_elsewhere_hears_the_party_but_talks_to_their_own_table(evening):
    ada, bo = evening.gather(2)
    bo.open("doubles")
    ada.say("Where is Bo?")
    bo.say("Alone at last")
    assert said(bo) == [("Ada", "Where is Bo?"), ("Bo", "Alone at last")]
    assert said(ada) == [("Ada", "Where is Bo?")]


def test_an_outsider_who_watches_talks_with_the_party_but_does_not_hear_its_host(evening):
    ada, _ = both = evening.gather(2)
    table = begin(both).table
    bot = evening.connect("Bot")
    bot.watch(table)
    bot.say("Hello, DY-73")
    ada.say("Hello, Bot")
    bot.close()
    lines = [("Bot", "Hello, DY-73"), ("Ada", "Hello, Bot")]
    for watcher in (evening.connect("Bot"), ada):
        assert said(watcher) == lines
    assert {line.table for line in evening.players[-1].chat} == {table}
    assert remarks(evening.players[-1]) == [] != remarks(ada)


def test_an_outsider_cannot_pass_for_a_guest(evening):
    [ada] = evening.gather(1)
    ada.add_guest("Gil")
    evening.connect("Gil").say("It is I")
    assert said(ada) == [("Gil (2)", "It is I")]


def test_a_line_is_encoded_once_however_many_hear_it(evening, monkeypatch):
    ada, bo, _ = evening.gather(3)
    encode, encoded = router.encode_notice, []
    monkeypatch.setattr(
        router, "encode_notice", lambda notice: encoded.append(notice) or encode(notice)
    )
    ada.say("Hello, all")
    assert said(bo) == [("Ada", "Hello, all")]
    assert sum(isinstance(notice, ChatLine) for notice in encoded) == 1
