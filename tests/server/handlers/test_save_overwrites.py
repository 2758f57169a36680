"""A save overwrites only a file that is unchanged since its table read or wrote it."""

import json
import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from dy73.games.bingo.file import BingoFile, read_save
from dy73.games.verify import verify
from dy73.notices import CLOCK
from dy73_server.store.save_folder import SaveFolder, digest_of
from tests.harness import seat_together
from tests.server.games.playing import begun
from tests.server.handlers.bingo_files import ORIGINAL, OURS, contents


def draw(player, balls):
    for _ in range(balls):
        player.act("draw")


def why_and_where(player):
    """What the table was told of its latest save: any reason for a new file, and the file."""
    before, saved = [{}, *player.view.events][-2:]
    assert saved["kind"] == "saved"
    return before.get("reason"), saved["file"]


def test_a_save_leaves_alone_a_file_that_another_table_has_saved_since(folder, ada, bo, cy):
    (folder / "game.bng").write_bytes(ORIGINAL)
    seat_together("bingo", cy, load="game.bng")
    seat_together("bingo", ada, bo, load="game.bng")
    draw(ada, 3)
    ada.act("save")
    theirs = (folder / "game.bng").read_bytes()
    cy.act("save")
    new = cy.view.state["file"]
    assert cy.view.events[-2:] == [
        {"kind": "not-overwritten", "file": "game.bng", "reason": "changed"},
        {"kind": "saved", "file": new},
    ]
    assert (folder / "game.bng").read_bytes() == theirs
    for player in cy, ada:  # each table now has a file of its own
        draw(player, 1)
        player.act("save")
    assert {save["file"]: save["drawn"] for save in ada.save_details()} == {"game.bng": 9, new: 6}
    while not cy.view.over:
        cy.act("draw")
    verify(json.loads(json.dumps(cy.record())))


def test_a_table_that_wrote_a_file_leaves_it_alone_once_another_has_gone_on_from_it(ada, cy):
    seat_together("bingo", ada, computers=1)
    ada.act("save")
    seat_together("bingo", cy, load=(name := ada.view.state["file"]))
    draw(cy, 2)
    cy.act("save")
    ada.act("save")
    reason, new = why_and_where(ada)
    assert reason == "changed"
    assert {save["file"]: save["drawn"] for save in ada.save_details()} == {name: 2, new: 0}


@pytest.mark.parametrize(
    "other",
    [b"oops", ORIGINAL.replace(b"20,7,", b"7,20,", 1), ORIGINAL.ljust(64 * 1024 + 1)],
    ids=["damaged", "of the same size", "too large to read"],
)
def test_a_file_changed_by_another_program_is_not_overwritten(folder, ada, other):
    (path := folder / "my game.bng").write_bytes(ORIGINAL)
    seat_together("bingo", ada, load=path.name)
    status = path.stat()
    path.write_bytes(other)
    os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))
    ada.act("save")
    reason, new = why_and_where(ada)
    assert (reason, ada.view.events[-2]["file"]) == ("changed", path.name)
    assert (path.read_bytes(), contents(folder).keys()) == (other, {path.name, new})


def test_an_older_copy_put_back_by_hand_is_not_overwritten(folder, ada):
    (folder / "game.bng").write_bytes(ORIGINAL)
    seat_together("bingo", ada, load="game.bng")
    ada.act("save")
    (folder / "game.bng").write_bytes(ORIGINAL)
    ada.act("save")
    assert (why_and_where(ada)[0], (folder / "game.bng").read_bytes()) == ("changed", ORIGINAL)


def test_a_file_that_was_only_touched_is_overwritten_and_a_deleted_one_is_reported(folder, ada):
    (folder / "game.bng").write_bytes(ORIGINAL)
    seat_together("bingo", ada, load="game.bng")
    os.utime(folder / "game.bng", (1, 1))
    ada.act("save")
    assert why_and_where(ada) == (None, "game.bng")
    (folder / "game.bng").unlink()
    ada.act("save")
    assert why_and_where(ada) == ("missing", *ada.saves())


def test_two_players_who_save_one_table_at_once_keep_to_its_file(folder, ada, bo):
    (folder / "game.bng").write_bytes(ORIGINAL)
    seat_together("bingo", ada, bo, load="game.bng")
    with ThreadPoolExecutor() as pool:
        for _ in range(5):
            ada.act("draw")
            list(pool.map(lambda player: player.act("save"), [ada, bo]))
    assert [(save["file"], save["drawn"]) for save in ada.save_details()] == [("game.bng", 10)]


@pytest.mark.parametrize("saved_before", [False, True])
@pytest.mark.parametrize("changed", [False, True])
def test_after_a_restart_a_table_still_knows_its_own_file(
    server, restart, connect, folder, ada, saved_before, changed
):
    (path := folder / "game.bng").write_bytes(ORIGINAL)
    seat_together("bingo", ada, load=path.name)
    if saved_before:
        draw(ada, 1)
        ada.act("save")
    ada.close()
    server = restart(server, lambda: changed and path.write_bytes(OURS))
    ada = connect(server, "Ada", ada.token)
    draw(ada, 1)
    ada.act("save")
    reason, name = why_and_where(ada)
    assert (reason, name != path.name) == ("changed" if changed else None, changed)
    assert (path.read_bytes() == OURS, len(ada.saves())) == (changed, 1 + changed)


def test_a_table_from_before_digests_were_kept_makes_a_new_file(tmp_path):
    saves = SaveFolder(str(tmp_path), BingoFile())
    (tmp_path / "bingo" / "game.bng").write_bytes(ORIGINAL)
    play = begun("bingo", 2, load="game.bng", saved=read_save(ORIGINAL))
    play.take(CLOCK, "saved game.bng")
    assert saves.save(OURS, "game.bng", "new.bng", play.game.file.digests) == (
        "new.bng",
        "unchecked",
    )
    assert contents(tmp_path / "bingo") == {"game.bng": ORIGINAL, "new.bng": OURS}


def test_a_file_that_has_taken_the_new_name_meanwhile_is_not_overwritten(tmp_path):
    saves = SaveFolder(str(tmp_path), BingoFile())
    (tmp_path / "bingo" / "new.bng").write_bytes(ORIGINAL)
    written = saves.save(OURS, None, "new.bng", [digest_of(OURS)])
    assert contents(tmp_path / "bingo") == {"new.bng": ORIGINAL, written.name: OURS}
