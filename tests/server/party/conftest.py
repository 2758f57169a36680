import pytest

from tests.server.party.evening import Evening

NEVER = 1e9


@pytest.fixture
def evening(tmp_path, connect, limit, caplog):
    limit(ASLEEP_SECONDS=NEVER, SILENCE_SECONDS=NEVER, CHAT_BURST=NEVER)
    evening = Evening(tmp_path / "evening", connect)
    yield evening
    evening.server.close()
    assert [each.message for each in caplog.get_records("call") if "fault" in each.message] == []
