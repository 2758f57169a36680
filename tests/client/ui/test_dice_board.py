import pytest

from dy73_client.local.dice.commands import LineError
from dy73_client.local.dice.names import Names
from dy73_client.ui.games.dice_table.log import lines_of
from dy73_client.ui.games.dice_table.preview import rollable
from dy73_client.ui.kit.theme import PLAIN
from tests.server.games.playing import with_faces


class Ada:
    def name(self, *_):
        return "Ada"

    def style(self, _):
        return PLAIN


@pytest.mark.parametrize(
    ("typed", "faces", "expected"),
    [
        ("d20+5 stealth", [9], ["Ada stealth d20+5 [9] = 14"]),
        ("d20 # at the gate", [9], ["Ada at the gate d20 [9] = 9"]),
        ("d20 / 3 sneak ac 15 bow", [9], ["Ada sneak bow d20 / 3 ac 15 [9] 9 misses"]),
        ("d8 cut plus d6 fire", [2, 3], ["Ada d8 cut plus d6 fire [2][3] = 5"]),
        ("9d6 big fireball", [1] * 9, [f"Ada big fireball {'[1]' * 9} = 9"]),
        (
            "3x d20 / d4 ac 9",
            [9, 3, 2, 10, 4],
            [
                "Ada 3x d20 / d4 ac 9 [9][3] 9 hits for 3",
                "[2] 2 misses",
                "7 damage in all [10][4] 10 hits for 4",
            ],
        ),
        ("2x d6", [1, 2], ["Ada 2x d6 [1] = 1", "[2] = 2"]),
    ],
)
def test_a_roll_takes_one_line_and_says_once_what_it_was_for(typed, faces, expected):
    (event,) = with_faces("dice", 1, faces).apply(0, f"roll {typed}")
    lines = ["".join(text for text, _ in line) for line in lines_of(event, Ada(), 4, 50, False)]
    assert [" ".join(line.split()) for line in lines] == expected
    assert {len(line) for line in lines} == {50}


def test_what_an_older_table_would_roll_only_in_part_is_not_sent():
    for fine in ("d20+5 stealth with advantage", "d20 goblin 2 # dc 15"):
        assert rollable(fine, 1, Names()).text == fine
    for misread in ("d8 slashing plus 2d6", "d20 dc 15 # jump", "6d10 t7", "6#4d6"):
        with pytest.raises(LineError, match="older dice rules"):
            rollable(misread, 1, Names())
