import pytest


@pytest.fixture
def folder(tmp_path, server):
    """The directory of the server's Bingo saves."""
    (tmp_path / "data" / "bingo").mkdir(exist_ok=True)
    return tmp_path / "data" / "bingo"
