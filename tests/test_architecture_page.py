"""The game that the architecture page adds is a whole one, and needs no other change.

The test copies the source, follows the page's steps there, and runs this file on that copy.
"""

import os
import re
import shutil
import subprocess
import sys
from dataclasses import replace

from dy73.games.catalogue import newest
from dy73.games.verify import verify
from dy73.party import LEG_GAMES
from dy73_client import Player
from dy73_client.ui.games.catalogue import GAMES, entry_for
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.theme import CHEESE
from dy73_client.ui.table.playback import Playback
from dy73_server import Server
from tests.client.ui.gallery import pixels
from tests.harness import ROOT, eventually, play_in_party
from tests.server.games.conformance import check_game

PACKAGES = ("shared", "server", "client")


def add_coin_toss(root):
    """Write the page's three modules, and list each in the catalogue beside it."""
    page = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
    modules = re.findall(r"```python\n# In (\S+), as coin.py\n(.*?)```", page, re.DOTALL)
    assert [folder.partition("/")[0] for folder, _ in modules] == list(PACKAGES)
    for folder, code in modules:
        (root / folder / "coin.py").write_text(code, encoding="utf-8")
        package = folder.partition("/")[2].replace("/", ".")
        name = "Coin" if folder.startswith("shared") else "COIN"
        catalogue = root / folder / "catalogue.py"
        text, count = re.subn(
            r"(?m)^((RULES|_ALL)\b[^=]*= \[)",
            rf"from {package}.coin import {name}\n\1{name}, ",
            catalogue.read_text(encoding="utf-8"),
        )
        assert count == 1
        catalogue.write_text(text, encoding="utf-8")


def test_coin_toss_is_played_in_the_party_with_its_award_and_its_words(tmp_path):
    for package in PACKAGES:
        shutil.copytree(ROOT / package, tmp_path / package)
    add_coin_toss(tmp_path)
    path = os.pathsep.join(map(str, [*(tmp_path / package for package in PACKAGES), ROOT]))
    run = subprocess.run(
        [sys.executable, "-P", __file__, tmp_path / "data"],
        env=os.environ | {"PYTHONPATH": path},
        capture_output=True,
        text=True,
    )
    assert (run.stderr, run.stdout) == ("", "played\n")


def play_a_leg_of_coin_toss(ada):
    def hears(words):
        eventually(lambda: any(words in line.text for line in ada.chat if line.name == "DY-73"))

    ada.join_party()
    ada.say("DY-73, how do I play coin?")
    hears("Toss in turn. The first to three heads wins.")
    hears("Coin Toss")
    for _ in range(LEG_GAMES):
        end = play_in_party([ada], "coin")
        assert (sorted(end.seats), sorted(end.placings)) == (["Ada", "DY-73"], [1, 2])
    verify(ada.record())
    party = ada.party()
    assert sum(step["points"] for step in party["podium"]) == LEG_GAMES + 1
    [award] = [award for award in party["awards"] if award["title"] == "Tail spin"]
    assert re.fullmatch(r"tossed \d+ tails", award["reason"])
    return end


def draw_the_replay(ada, end):
    first, *later = ada.replay(end.table)
    playback = Playback(entry_for(first), first)
    for view in later:
        playback.add(view)
    playback.skip()
    playback.draw(result := Canvas(80, 24))
    playback.board_wanted = True
    playback.draw(board := Canvas(80, 24))
    winner = end.seats[end.winners[0]]
    assert "Coin Toss" in result.text() and f"{winner} wins!" in result.text()
    assert f"{winner}: 3" in board.text()
    playback.cut_to(replace(first, mine=[0]))
    assert [hint.words for hint in playback.board.hints() if hint.main] == ["toss"]
    GAMES["coin"].cover(cover := Canvas(56, 13), 1)
    assert any(CHEESE in row for row in pixels(cover))


if __name__ == "__main__":
    check_game(newest()["coin"], 6, {}, b"seed")
    with Server(sys.argv[1], seed=1) as server, Player(server.invite, "Ada") as player:
        draw_the_replay(player, play_a_leg_of_coin_toss(player))
    print("played")
