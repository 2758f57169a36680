"""The Bingo save directory, as players meet it."""

import errno
import os
import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from itertools import cycle
from pathlib import Path

import pytest

from dy73.games.bingo import file
from dy73.games.bingo.cards import prizes_won
from dy73.games.bingo.file import read_save
from dy73_client import Refused
from dy73_server import Server
from dy73_server.store.save_folder import digest_of
from tests.harness import ServerProcess, play_out, seat_together
from tests.server.handlers.bingo_files import FIXTURES, ORIGINAL, OURS, contents

unix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs Unix file names and links")


def problems(player):
    return {save["file"]: save["problem"] for save in player.save_details()}


def test_a_game_is_saved_and_then_finished_on_a_restarted_server(tmp_path, connect):
    with Server(tmp_path / "data") as server:
        ada, bo = connect(server, "Ada"), connect(server, "李雷")
        seat_together("bingo", ada, bo, computers=1)
        while not ada.view.state["prizes"]["line"]:
            ada.act("draw")
        ada.act("save")
        before, name = ada.view, ada.view.events[-1]["file"]
        assert re.fullmatch(r"Bingo_save_\d{4}(_\d\d){5}\.bng", name)
        ada.close()
        bo.close()
    with Server(tmp_path / "data") as server:
        bo, ada = connect(server, "李雷"), connect(server, "Ada")
        assert bo.saves() == [name]
        seat_together("bingo", bo, ada, load=name)
        assert (ada.view.seats, ada.view.mine, bo.view.mine) == (before.seats, [0], [1])
        assert (ada.view.state, ada.view.presence[2]) == (before.state, "computer")
        last = play_out(ada, bo)
        assert last.state["drawn"][: len(before.state["drawn"])] == before.state["drawn"]
        assert last.state["prizes"]["line"] == before.state["prizes"]["line"]
        assert last.winners == last.state["prizes"]["full_house"] != []


def test_a_stranger_gives_way_to_a_namesake_and_spare_cards_go_to_the_opener(
    server, connect, folder, ada
):
    (folder / "night.bng").write_bytes(OURS.replace(b'computer "DY-73"', b'player "Bo"'))
    zoe = connect(server, 'zoë "z", jr')
    seat_together("bingo", ada, zoe, load="night.bng")
    assert (zoe.view.mine, ada.view.mine, ada.view.seats[1:]) == ([0], [1, 2], ["Ada", "李雷"])


def test_six_clients_finish_a_game_and_a_seventh_cannot_sit(server, connect):
    *six, seventh = [connect(server, f"Friend {number}") for number in range(7)]
    table = six[0].open("bingo")
    for player in six[1:]:
        player.join(table)
    with pytest.raises(Refused, match="full"):
        seventh.join(table)
    six[0].start()
    for player in cycle(six):
        player.wait(lambda view: view.started)
        player.act("draw")
        if player.view.state["prizes"]["full_house"]:
            break
    views = [player.wait(lambda view: view.over) for player in six]
    assert all(view.state == views[0].state for view in views)
    assert views[0].state["needed"][views[0].winners[0]]["full_house"] == 0


def test_save_overwrites_save_new_does_not_and_leaving_changes_nothing(folder, ada):
    (folder / "OLD.BNG").write_bytes(ORIGINAL)
    seat_together("bingo", ada, load="OLD.BNG")
    ada.act("draw")
    ada.act("save")
    ada.act("draw")
    ada.act("save new")
    ada.act("draw")
    ada.act("save")
    newer, saved = ada.view.state["file"], contents(folder)
    assert {name: len(read_save(data)["drawn"]) for name, data in saved.items()} == {
        "OLD.BNG": 6,
        newer: 8,
    }
    ada.act("draw")
    ada.leave()
    assert contents(folder) == saved


def test_saves_in_one_second_all_survive_and_list_newest_first(folder, ada):
    seat_together("bingo", ada, computers=1)
    for _ in range(6):
        ada.act("draw")
        ada.act("save new")
    assert [save["drawn"] for save in ada.save_details()] == [6, 5, 4, 3, 2, 1]


def test_a_restart_does_not_write_a_save_again(tmp_path, connect):
    with Server(tmp_path / "data") as server:
        seat_together("bingo", ada := connect(server, "Ada"), computers=1)
        ada.act("save")
        ada.close()
    shutil.rmtree(tmp_path / "data" / "bingo")
    with Server(tmp_path / "data") as server:
        ada = connect(server, "Ada", ada.token)
        assert (ada.view.events[-1]["kind"], ada.saves()) == ("saved", [])


def test_a_copied_file_keeps_the_date_inside_it_or_in_its_name(folder, ada):
    dated = re.sub(rb"at .* UTC", b"at 2018-05-06 07:08:09 UTC", OURS)
    files = {
        "plain.bng": (ORIGINAL, (2020, 1, 1)),
        "Bingo_save_2016_13_45_00_00.bng": (ORIGINAL, (2019, 1, 1)),
        "Bingo_save_2001_01_01_00_00_00.bng": (dated, (2018, 5, 6, 7, 8, 9)),
        "Bingo_save_2016_12_14_17_18_23 (copy).bng": (b"damaged", (2016, 12, 14, 17, 18, 23)),
        "Bingo_save_2016_12_14_12_02.bng": (ORIGINAL, (2016, 12, 14, 12, 2)),
    }
    expected = [
        (name, datetime(*when, tzinfo=UTC).timestamp()) for name, (_, when) in files.items()
    ]
    for name, (data, _) in files.items():
        (folder / name).write_bytes(data)
    for name, seconds in expected[:2]:
        os.utime(folder / name, (seconds, seconds))
    assert [(save["file"], save["time"]) for save in ada.save_details()] == expected


def test_the_list_gives_players_and_progress(folder, ada):
    (folder / "a.bng").write_bytes(OURS)
    (folder / "notes.txt").write_bytes(OURS)
    shutil.copy(FIXTURES / "original-finished.bng", folder / "b.bng")
    a, b = sorted(ada.save_details(), key=lambda save: save["file"])
    assert (a["names"][1:], a["drawn"], a["finished"]) == (["DY-73", "李雷"], 12, False)
    assert (len(b["names"]), b["finished"]) == (6, True)


@pytest.mark.parametrize("name", ["version-1-plain", "version-1-eyes-down"])
@pytest.mark.parametrize("marking", ["auto", "daub"])
def test_a_save_with_no_marks_loads_either_way_with_the_prizes_of_its_draws(
    folder, ada, name, marking
):
    saved = read_save(Path(shutil.copy(FIXTURES / f"{name}.bng", folder)).read_bytes())
    seat_together("bingo", ada, load=f"{name}.bng", marking=marking)
    state = ada.view.state
    assert (ada.view.options["marking"], state["cards"]) == (marking, saved["cards"])
    assert state["prizes"] == prizes_won(saved["cards"], saved["drawn"])


def test_of_a_thousand_files_only_those_that_changed_are_read_again(folder, ada, monkeypatch):
    names = [f"Bingo_save_2016_12_14_{n // 60:02}_{n % 60:02}.bng" for n in range(1000)]
    for name in names:
        (folder / name).write_bytes(ORIGINAL)
    assert ada.saves() == names[::-1]
    read = []
    monkeypatch.setattr(file, "read_save", lambda data: read.append(data) or read_save(data))
    (folder / names[5]).write_bytes(OURS)
    (folder / names[6]).unlink()
    listed = ada.saves()
    assert (len(listed), listed[0], read) == (999, names[5], [OURS])


def test_a_damaged_file_is_listed_with_its_line_and_hides_no_other(folder, ada):
    (folder / "good.bng").write_bytes(ORIGINAL)
    shutil.copy(FIXTURES / "original-no-blanks.bng", folder / "bad.bng")
    before = contents(folder)
    problem = "Line 3: card 1, row 1 holds 9 numbers instead of 5."
    assert problems(ada) == {"good.bng": None, "bad.bng": problem}
    with pytest.raises(Refused, match=problem):
        ada.open("bingo", load="bad.bng")
    assert (ada.view, contents(folder)) == (None, before)


def test_a_file_over_64_kb_is_refused_unread(folder, ada, monkeypatch):
    (folder / "fits.bng").write_bytes(ORIGINAL.ljust(64 * 1024))
    (folder / "large.bng").write_bytes(ORIGINAL.ljust(64 * 1024 + 1))
    opened, real = [], open
    monkeypatch.setattr(
        "builtins.open", lambda path, *more, **how: opened.append(path) or real(path, *more, **how)
    )
    assert problems(ada) == {"fits.bng": None, "large.bng": "It is larger than 64 kB."}
    assert [Path(path).name for path in opened if str(path).endswith(".bng")] == ["fits.bng"]


def test_no_name_reaches_outside_the_directory(folder, ada):
    outside = folder.parent / "outside.bng"
    (folder / "inner").mkdir()
    for path in (outside, folder / "inside.bng", folder / "inner" / "deep.bng"):
        path.write_bytes(ORIGINAL)
    names = ["../outside.bng", "..\\outside.bng", str(outside), "inner/deep.bng", "./inside.bng"]
    for name in [*names, "", "..", "inside.bng\0", "x" * 5000 + ".bng"]:
        with pytest.raises(Refused, match="no saved game"):
            ada.open("bingo", load=name)
    with pytest.raises(Refused, match="no option"):
        ada.open("bingo", saved=read_save(ORIGINAL))
    seat_together("bingo", ada, computers=1)
    for action in ["save ../outside.bng", "saved ../outside.bng", "save new ../outside.bng"]:
        with pytest.raises(Refused, match="You cannot"):
            ada.act(action)
    assert outside.read_bytes() == ORIGINAL


@unix_only
def test_links_pipes_and_folders_are_listed_but_not_opened(folder, ada):
    (folder.parent / "outside.bng").write_bytes(ORIGINAL)
    (folder / "link.bng").symlink_to(folder.parent / "outside.bng")
    (folder / "folder.bng").mkdir()
    os.mkfifo(folder / "pipe.bng")
    found = problems(ada)
    assert "link" in found["link.bng"]
    assert found["folder.bng"] == found["pipe.bng"] == "It is not an ordinary file."
    with pytest.raises(Refused, match="link"):
        ada.open("bingo", load="link.bng")


@pytest.mark.skipif(sys.platform != "linux", reason="other systems forbid such names")
def test_a_file_name_with_escape_codes_or_stray_bytes_is_harmless_and_loads(folder, ada):
    (folder / os.fsdecode(b"\x1b[2J\xff.bng")).write_bytes(ORIGINAL)
    (name,) = ada.saves()
    assert name.isprintable()
    seat_together("bingo", ada, load=name)
    ada.act("save")
    assert ada.saves() == [name]


@pytest.mark.parametrize("action", ["save", "save new"])
def test_a_full_disk_leaves_the_old_file_whole_and_the_game_goes_on(
    folder, ada, monkeypatch, action
):
    def no_room(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    (folder / "game.bng").write_bytes(ORIGINAL)
    seat_together("bingo", ada, load="game.bng")
    with monkeypatch.context() as full:
        full.setattr(os, "fsync", no_room)
        with pytest.raises(Refused, match="Could not save"):
            ada.act(action)
    assert contents(folder) == {"game.bng": ORIGINAL}
    ada.act("draw")
    ada.act("save")
    assert ada.save_details()[0]["drawn"] == 6


def test_a_process_that_dies_during_a_save_leaves_the_old_file_whole(folder, ada):
    (folder / "game.bng").write_bytes(ORIGINAL)
    dying = (
        "import os, sys; from dy73_server.store.save_folder import SaveFolder;"
        "from dy73.games.bingo.file import BingoFile; os.fsync = lambda _: os._exit(9);"
        "SaveFolder(sys.argv[1], BingoFile()).save(b'new', 'game.bng', 'other.bng', sys.argv[2:])"
    )
    command = [sys.executable, "-c", dying, str(folder.parent), digest_of(ORIGINAL)]
    assert subprocess.run(command).returncode == 9
    assert (ada.saves(), (folder / "game.bng").read_bytes()) == (["game.bng"], ORIGINAL)


@pytest.mark.parametrize(
    ("action", "load"), [("save", None), ("save new", None), ("save", "game.bng")]
)
def test_a_kill_just_as_the_file_is_written_makes_one_file(tmp_path, connect, action, load):
    dying = (
        "import os; from dy73_server.store.save_folder import SaveFolder as folder;"
        "save = folder.save; folder.save = lambda *given: (save(*given), os._exit(9));"
        "import dy73_server.__main__"
    )
    server = ServerProcess(tmp_path / "own", program=("-c", dying))
    with server, ThreadPoolExecutor() as pool:
        ada = connect(server, "Ada", patience=30)
        if load:
            (tmp_path / "own" / "bingo" / load).write_bytes(ORIGINAL)
        seat_together("bingo", ada, computers=1, load=load)
        saving = pool.submit(ada.act, action)
        assert server.process.wait(30) == 9
        server.kill()
        server.start()
        saving.result()
        assert ada.saves() == [ada.view.state["file"]]
        ada.act("save new")
        assert len(ada.saves()) == 2


def test_a_name_that_could_not_be_typed_today_still_loads(folder, ada):
    (folder / "game.bng").write_bytes(OURS.replace("李雷".encode(), "\u0301".encode()))
    seat_together("bingo", ada, load="game.bng")
    assert len(ada.view.seats) == 3
