"""A game master and a player at the dice table, on real terminals."""

import json
import re

from dy73_client import Player
from tests.harness import ServerProcess
from tests.newcomer import join_the_dice_table, open_a_table
from tests.terminal import ENTER, ESC, RIGHT, TAB, UP


def test_saved_and_hidden_rolls_one_history_and_the_crib(tmp_path, join):
    with ServerProcess(tmp_path / "data") as server:
        ada, bo = join(server, "Ada"), join(server, "Bo")
        open_a_table(ada, "Dice table")
        join_the_dice_table(bo)
        bo.press("sword = d20+7 / d8+4" + ENTER, "Saved sword")
        bo.press("sw", "mean damage")
        bo.press(TAB + " ac 15", "hit 65%")
        bo.send(ENTER)
        ada.until(lambda: re.search(r"Bo +sword .*\[\d+★?\].* \d+ (hits|crits|misses)", ada.text))
        assert ada.text.count("sword") == 1

        ada.press("d20+6 ambush gm", "Hidden roll ▸")
        ada.press(ENTER, "(hidden) ambush d20+6")
        bo.see("Ada (GM), Bo")
        bo.see("rolls behind the screen")
        assert "ambush" not in bo.text

        bo.press("2d4 dc 9" + ENTER, "a failure")
        bo.press("s" + UP, "Roll ▸ sword ac 15")
        bo.press("\x15history" + ENTER, "1  sword ac 15")
        bo.send("again 1" + ENTER)
        ada.until(lambda: ada.text.count("sword") == 2)
        bo.press(RIGHT, "← crib")
        assert "Notation" not in bo.text
        bo.press("saved" + ENTER, "sword = d20+7 / d8+4")
        bo.press(ESC, "rolls behind the screen")

        host_key = json.loads((server.data / "keys.json").read_bytes())["host_key"]
        with Player(server.invite, "Hal", host_key=host_key) as host:
            host.close_table(host.tables()[0]["table"])
        bo.until(lambda: re.search(r"Ada +\(hidden\) .*d20\+6", bo.text))
