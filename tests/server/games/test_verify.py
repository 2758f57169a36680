"""`dy73-server verify`, on the records of real games."""

import json

import pytest

from dy73.games.verify import verify
from dy73.record import VERSION
from dy73_server import Server
from dy73_server.verify_command import main
from tests.harness import ROOT, ServerProcess, eventually, play_out, seat_together

FIXTURES = ROOT / "tests" / "fixtures" / "bingo"


@pytest.fixture
def verdict(tmp_path, capsys):
    """What the command prints for a player's record, which it must accept."""

    def run(player):
        player.wait(lambda view: view.over, timeout=30)
        (path := tmp_path / "record.json").write_text(json.dumps(player.record()))
        assert main([str(path)]) == 0, capsys.readouterr().err
        return capsys.readouterr().out.splitlines()

    return run


@pytest.mark.parametrize("game", ["high-die", "doubles", "best-of-five", "cheese-galaxy", "bingo"])
def test_players_and_a_late_watcher_keep_the_same_honest_record(server, connect, verdict, game):
    ada, bo, eve = (connect(server, name) for name in ("Ada", "Bo", "Eve"))
    table = seat_together(game, ada, bo, computers=1)
    ada.act(ada.view.actions[0])
    eve.watch(table)
    steps = play_out(ada, bo).step
    verified = f"Verified: {game}, {steps:,} steps, 3 secrets."
    assert verdict(ada) == verdict(bo) == [verified]
    assert verdict(eve) == [verified, "None of the secrets is known to be this client's."]
    assert ada.record()["steps"] == eve.record()["steps"]
    assert ada.fairness() == (True, "Dice checked: all 3 secrets match, yours among them.")
    assert eve.fairness().sound


def test_a_record_spans_a_killed_server(tmp_path, connect, verdict):
    with ServerProcess(tmp_path / "data") as server:
        ada, bo = connect(server, "Ada", patience=30), connect(server, "Bo", patience=30)
        seat_together("best-of-five", ada, bo)
        ada.act("roll")
        server.kill()
        server.start()
        ada.tables()
        bo.tables()
        play_out(ada, bo)
        assert verdict(ada) == verdict(bo) == ["Verified: best-of-five, 11 steps, 3 secrets."]
        ada.close()
        bo.close()


@pytest.mark.parametrize("with_folder", [True, False])
def test_a_restarted_client_remembers_its_secret_if_it_has_a_folder(
    tmp_path, server, connect, verdict, with_folder
):
    records = tmp_path / "records" if with_folder else None
    ada = connect(server, "Ada", records=records)
    seat_together("best-of-five", ada, computers=1)
    ada.act("roll")
    ada.close()
    play_out(ada := connect(server, "Ada", ada.token, records=records))
    assert len(verdict(ada)) == (1 if with_folder else 2)
    assert ada.fairness().sound
    assert ("yours among them" in ada.fairness().text) == with_folder


def test_the_kept_file_verifies_and_a_restart_does_not_replace_it(tmp_path, server, connect):
    folder = tmp_path / "records"
    ada = connect(server, "Ada", records=folder)
    seat_together("high-die", ada, computers=1)
    play_out(ada)
    path, record = ada.save_record(), ada.record()
    ada.close()
    assert connect(server, "Ada", ada.token, records=folder).save_record() == path
    (kept,) = folder.iterdir()
    assert (main([path]), json.loads(kept.read_bytes())) == (0, record)
    assert record["version"] == VERSION


def test_a_late_joiner_at_a_long_dice_table_fetches_what_was_missed(server, connect, verdict):
    ada, bo = connect(server, "Ada"), connect(server, "Bo")
    table = seat_together("dice", ada)
    for _ in range(130):
        ada.act("roll 2d6! * 1.5 # é")
    bo.join(table)
    assert len(bo.view.events) < 130
    bo.act("roll d20 vs DY-73")
    ada.close_table(table)
    verified, closed = verdict(ada)
    assert (verified, closed[:20]) == (
        "Verified: dice, 132 steps, 2 secrets.",
        "The table was closed",
    )
    assert verdict(bo)[0] == verified
    assert ada.fairness().sound


def test_a_game_closed_half_way_verifies_as_far_as_it_went(server, connect, verdict):
    ada = connect(server, "Ada")
    table = seat_together("best-of-five", ada, computers=1)
    ada.act("roll")
    ada.close_table(table)
    assert verdict(ada)[0] == "Verified: best-of-five, 3 steps, 2 secrets."


@pytest.mark.parametrize("name", ["version-1.bng", "original-finished.bng"])
def test_a_loaded_bingo_game_verifies_without_its_file(tmp_path, server, connect, verdict, name):
    (folder := tmp_path / "data" / "bingo").mkdir(exist_ok=True)
    (folder / name).write_bytes((FIXTURES / name).read_bytes())
    seat_together("bingo", ada := connect(server, "Ada"), load=name)
    if ada.view.actions:
        for action in ["auto 12", "save new", "manual"]:
            ada.act(action)
    play_out(ada)
    (folder / name).unlink()
    assert verdict(ada)[0].startswith("Verified: bingo")


def test_snake_verifies_in_every_mode_and_across_a_restart(tmp_path, connect, verdict):
    with ServerProcess(tmp_path / "data") as server:
        players = {
            mode: connect(server, mode, patience=30) for mode in ("classic", "arena", "trails")
        }
        for mode, player in players.items():
            seat_together("snake", player, computers=int(mode != "classic"), mode=mode, trail=True)
            player.act("down")
        star = players["classic"]
        star.wait(lambda view: view.state["tick"] > 3)
        server.kill()
        server.start()
        star.wait(lambda view: view.state["countdown"], timeout=30)
        star.close_table(star.view.table)
        for player in players.values():
            assert verdict(player)[0].startswith("Verified: snake")
            assert player.replay(player.view.table)[-1].state == player.view.state
            assert player.view.winners == ([] if player is star else [1])
            player.close()


def test_a_rematch_has_fresh_secrets(server, connect):
    seat_together("high-die", ada := connect(server, "Ada"), computers=1)
    table, first = play_out(ada).table, ada.record()
    ada.rematch()
    ada.wait(lambda view: view.table != table and view.started)
    play_out(ada)
    verify(second := ada.record())
    assert len({pledge["secret"] for pledge in first["pledges"] + second["pledges"]}) == 4


def test_repeatable_dice_verify_and_say_what_they_are(tmp_path, connect, verdict):
    with Server(tmp_path / "data", seed=1) as server:
        seat_together("high-die", ada := connect(server, "Ada"), computers=1)
        play_out(ada)
        assert "--seed" in verdict(ada)[1]
        assert "--seed" in ada.fairness().text
        ada.close()


@pytest.mark.parametrize("game", ["liars-dice", "dice", "best-of-five"])
def test_someone_who_left_their_seat_still_gets_a_record_and_a_check(ada, bo, game):
    table = seat_together(game, ada, bo)
    ada.act("roll d6" if game == "dice" else ada.view.actions[0])
    bo.leave()
    if game == "dice":
        ada.act("gmroll d20")
        ada.close_table(table)
    play_out(ada)
    ended = eventually(lambda: bo.last_game)
    assert (ended.view.table, bo.view, verify(ended.record())) == (table, None, 0)
    assert ended.fairness() == ada.fairness() and ended.fairness().sound


def test_they_hear_nothing_of_an_end_that_the_journal_could_not_take(
    ada, bo, journal_fails, refused
):
    table = seat_together("dice", ada, bo)
    bo.leave()
    with journal_fails():
        refused("storage", "could not record", ada.close_table, table)
    bo.players()
    assert bo.last_game is None
