import json

import pytest

from dy73_client.local.cards_seen import CardsSeen
from dy73_client.local.settings import Settings

pytestmark = pytest.mark.usefixtures("newcomers")


def test_what_two_clients_have_read_is_kept_for_the_next_run_and_not_in_the_settings(home):
    one, other = CardsSeen(), CardsSeen()
    one.add("doubles")
    other.add("bingo")
    assert "doubles" in CardsSeen() and "dice" not in CardsSeen()
    stored = json.loads((home / "cards-seen.json").read_text())
    assert stored == {"version": 1, "cards": ["bingo", "doubles"]}
    assert Settings.load() == Settings()


@pytest.mark.parametrize(
    "text", ["{", '{"version": 1, "cards": "dice"}', '{"version": 2, "cards": ["dice"]}']
)
def test_a_file_that_cannot_be_used_is_set_aside(home, text):
    home.mkdir()
    (home / "cards-seen.json").write_text(text)
    assert "dice" not in CardsSeen()
    CardsSeen().add("dice")
    assert "dice" in CardsSeen()
    assert (home / "cards-seen.json.old").read_text() == text


def test_a_card_is_remembered_for_this_run_when_nothing_can_be_written(home):
    home.write_text("not a folder")
    seen = CardsSeen()
    seen.add("dice")
    assert "dice" in seen and "dice" not in CardsSeen()
