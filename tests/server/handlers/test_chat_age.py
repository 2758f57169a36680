"""A line of chat that is sent again says how old it is."""

import pytest

from dy73_server.runtime import chat_lines

HOUR = 3600


@pytest.mark.parametrize("at_a_table", [False, True])
def test_someone_who_arrives_is_told_how_old_each_line_is(server, connect, monkeypatch, at_a_table):
    ada = connect(server, "Ada")
    if at_a_table:
        ada.open("high-die")
    ada.say("Anyone there?")
    later = chat_lines._now() + HOUR * chat_lines.MICROSECONDS
    monkeypatch.setattr(chat_lines, "_now", lambda: later)
    bo = connect(server, "Bo")
    if at_a_table:
        bo.join(ada.view.table)
    bo.players()
    assert [line.age for line in ada.chat] == [pytest.approx(0, abs=5)]
    assert [line.age for line in bo.chat] == [pytest.approx(HOUR, abs=5)]
