import io
import sys

import pytest

from dy73_client.roller import odds_command, roll_command


@pytest.fixture(autouse=True)
def dice_home(tmp_path, monkeypatch):
    home = tmp_path / "home"
    monkeypatch.setenv("DY73_HOME", str(home))
    for name in ("NO_COLOR", "COLUMNS", "LINES", "PYTHONIOENCODING"):
        monkeypatch.delenv(name, raising=False)
    return home


@pytest.fixture
def run(capsys, monkeypatch):
    def run(*argv, stdin=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        status = {"roll": roll_command, "odds": odds_command}[argv[0]].main(list(argv[1:]))
        out, err = capsys.readouterr()
        return status, out.splitlines(), err.splitlines()

    return run
