import contextlib
import gc
import os

import pytest
from hypothesis import settings

from dy73.games.catalogue import RULES
from dy73_client import Player
from dy73_server import Server
from dy73_server.games.catalogue import GAMES
from dy73_server.store import data_dir, migration_4
from tests.server.games.made_up import MADE_UP_GAMES

GAMES.update(MADE_UP_GAMES)

NO_BROWSER = "The phones were NOT tested: install Chromium, or set DY73_CHROMIUM to its path."

settings.register_profile("quick", derandomize=True, deadline=None, database=None)
settings.load_profile("quick")


def pytest_collection_finish():
    """The collector need not walk the tests and their libraries again and again."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(20_000)


def pytest_terminal_summary(terminalreporter):
    if any(NO_BROWSER in str(each.longrepr) for each in terminalreporter.stats.get("skipped", [])):
        terminalreporter.write_line(NO_BROWSER, yellow=True, bold=True)


@pytest.fixture(autouse=True, scope="session")
def one_code():
    """This process's servers begin with the same code, as each new one costs a run of scrypt."""
    secret, nonce = migration_4.new_secret(), data_dir.new_nonce()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(migration_4, "new_secret", lambda: secret)
        patch.setattr(data_dir, "new_nonce", lambda: nonce)
        yield


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test reads or writes the real account's data."""
    monkeypatch.setenv("DY73_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(autouse=True, scope="session")
def players_know_every_game():
    """No terminal or phone is shown a game's card unasked, unless its test uses `newcomers`."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DY73_CARDS", "off")
        yield


@pytest.fixture
def newcomers(monkeypatch):
    """Clients and doors that start after this have players who have met no game."""
    monkeypatch.delenv("DY73_CARDS")


@pytest.fixture
def closing():
    """Closes what it is given when the test ends, the latest first."""
    with contextlib.ExitStack() as stack:
        yield lambda thing: stack.enter_context(contextlib.closing(thing))


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path / "data") as running:
        yield running


@pytest.fixture
def connect():
    """Makes players, and closes them when the test ends."""
    players = []

    def make(server, name, token=None, **more):
        players.append(Player(getattr(server, "invite", server), name, token, **more))
        return players[-1]

    yield make
    for player in players:
        player.close()


@pytest.fixture
def offer():
    """Has servers offer these rules beside the real ones, in place of any offered before."""
    real = RULES[:]

    def change(*rules):
        RULES[:] = [*real, *rules]

    yield change
    change()


@pytest.fixture(scope="module")
def browser():
    """A real Chromium. Without one the test is skipped, unless DY73_NEED_BROWSER is set."""
    from tests.phone import chromium, find_chromium  # Playwright is slow to import

    if not find_chromium():
        (pytest.fail if os.environ.get("DY73_NEED_BROWSER") else pytest.skip)(NO_BROWSER)
    with chromium() as running:
        yield running
