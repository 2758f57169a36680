import pytest


@pytest.fixture(autouse=True)
def dice_home(tmp_path, monkeypatch):
    home = tmp_path / "home"
    monkeypatch.setenv("DY73_HOME", str(home))
    for name in ("NO_COLOR", "COLUMNS", "LINES", "PYTHONIOENCODING"):
        monkeypatch.delenv(name, raising=False)
    return home
