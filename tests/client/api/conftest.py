import pytest

from tests.client.api.mock_table import MockTable


@pytest.fixture
def table(connect, tmp_path):
    mock = MockTable()
    mock.player = connect(mock, "Ada", records=tmp_path / "records")
    yield mock
    mock.player.close()
    mock.close()
