"""The game that the architecture page walks through is a whole one."""

import re

from dy73.games.verify import verify
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.theme import CHEESE
from dy73_client.ui.table.playback import Playback
from dy73_server.games.catalogue import OPPONENTS
from tests.client.ui.gallery import pixels
from tests.harness import ROOT, play_out, seat_together
from tests.server.games.conformance import check_game

PAGE = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")


def test_coin_toss_conforms_is_played_and_is_drawn(server, connect, offer, monkeypatch):
    made = {}
    for block in re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL):
        exec(block, made)
    monkeypatch.setitem(OPPONENTS, "coin", made["TOSSES"])
    check_game(made["Coin"], 6, {}, b"seed")

    offer(made["Coin"])
    ada = connect(server, "Ada")
    table = seat_together("coin", ada, computers=1)
    end = play_out(ada)
    assert sorted(end.placings) == [1, 2]
    verify(ada.record())

    first, *later = ada.replay(table)
    playback, canvas = Playback(made["COIN_TOSS"], first), Canvas(80, 24)
    for view in later:
        playback.add(view)
    playback.skip()
    playback.draw(canvas)
    winner = end.seats[end.winners[0]]
    assert f"1st {winner}" in canvas.text() and f"{winner} wins!" in canvas.text()
    playback.board_wanted = True
    playback.draw(canvas := Canvas(80, 24))
    assert f"{winner}: 3" in canvas.text()
    made["COIN_TOSS"].cover(canvas := Canvas(56, 13), 1)
    assert any(CHEESE in row for row in pixels(canvas))
