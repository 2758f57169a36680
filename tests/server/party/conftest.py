import shutil

import pytest

from dy73_server import Server
from tests.server.party.evening import Evening

NEVER = 1e9


@pytest.fixture(scope="session")
def fresh_data(tmp_path_factory):
    """Every evening has the same invite, as making its keys costs more than most tests do."""
    data = tmp_path_factory.mktemp("fresh") / "data"
    Server(data).close()
    return data


@pytest.fixture
def evening(fresh_data, tmp_path, connect, limit, caplog):
    limit(ASLEEP_SECONDS=NEVER, SILENCE_SECONDS=NEVER, CHAT_BURST=NEVER)
    evening = Evening(shutil.copytree(fresh_data, tmp_path / "evening"), connect)
    yield evening
    evening.server.close()
    assert [each.message for each in caplog.get_records("call") if "fault" in each.message] == []
