"""The eyes-down board, for a game that was saved just after a claim and a false call."""

from types import SimpleNamespace

import pytest

from dy73_client.ui.games.bingo.menu import EYES_DOWN
from dy73_client.ui.table.playback import Playback
from dy73_server import Server
from tests.client.ui.test_boards import shown
from tests.harness import ROOT, Time, seat_together

SAVE = (ROOT / "tests" / "fixtures" / "bingo" / "version-2.bng").read_text()


@pytest.fixture
def load(tmp_path, connect):
    """Ada plays all three cards, on a server whose caller never gets to the next ball."""
    with Server(tmp_path / "data", _monotonic=Time()) as server:

        def start(text=SAVE):
            (tmp_path / "data" / "bingo" / "night.bng").write_text(text)
            seat_together("bingo", ada := connect(server, "Ada"), load="night.bng")
            return ada

        yield start


def test_a_saved_false_call_is_shown_until_the_next_ball(load):
    ada = load()
    assert shown(Playback(EYES_DOWN, ada.view)).count("Out 1") == 1
    ada.act("draw")
    assert "Out 1" not in shown(Playback(EYES_DOWN, ada.view))


def test_at_a_shared_keyboard_b_claims_a_prize_that_was_saved_while_it_could_be_shared(load):
    board, sent = Playback(EYES_DOWN, load().view).board, []
    player = SimpleNamespace(steer=lambda action, seat: sent.append((action, seat)))
    board.press("b", SimpleNamespace(session=SimpleNamespace(player=player)))
    assert sent == [("claim", 1)]


def test_leaving_warns_of_daubs_that_are_not_in_the_save(load):
    ada = load(SAVE.replace("card 1 daubed: 90", "card 1 daubed: none"))
    playback = Playback(EYES_DOWN, ada.view)

    def warning_after(action):
        ada.act(action)
        playback.add(ada.view)
        playback.skip()
        return playback.board.leave_prompt()[0]

    assert "daubs and claims made since the save are lost" in warning_after("daub 90")
    assert "safe in night.bng" in warning_after("save")
