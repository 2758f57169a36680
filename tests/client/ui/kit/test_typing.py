"""From what a terminal sends to keys, and from keys to a line of text."""

import random

import pytest

from dy73_client.ui.kit.device.decoder import MAX_PASTE, PASTE_BEGINS, PASTE_ENDS, Decoder
from dy73_client.ui.kit.keys import PASTED, Click, direction, wasd_direction
from dy73_client.ui.kit.widgets import LineEditor

SENT = [
    (b"\r", ["enter"]),
    (b"\x08\x7f", ["backspace", "backspace"]),
    (b"\x19\x0e\x1b[121;5u\x1b[27;5;110~", ["ctrl-y", "ctrl-n"] * 2),
    (b"\x1b", ["esc"]),
    (b"\x1b\x1b\x1b", ["esc", "esc", "esc"]),
    (b"\x1b\x03", ["esc", "interrupt"]),
    (b"\x1b[A\x1bOB\x1b[1;2C\x1b[d", ["up", "down", "right", "left"]),
    (b"\x1b[1;5C\x1b[1;3C\x1bO5C\x1bO1;5C\x1bOc\x1b\x1b[C\x1bf", ["wordright"] * 7),
    (b"\x1b[H\x1bOH\x1b[1~\x1b[7~\x1b[7$\x1b[1;2H\x01", ["home"] * 7),
    (b"\x1b[F\x1bOF\x1b[4~\x1b[8~\x1b[8^\x05", ["end"] * 6),
    (b"\x1b[5~\x1b[6;2~\x1b[3~", ["pageup", "pagedown", "delete"]),
    (b"\x1b[3;5~\x1b[3^\x1bd", ["deleteword"] * 3),
    (b"\x1b\x7f\x1b\x08\x1b[127;3u", ["backspaceword"] * 3),
    (b"\x1bOrd\x1bOv\x1bOk\x1bOu\x1bOM", [*"2d6+5", "enter"]),
    (b"\x1bOj\x1bOm\x1bOn\x1bOo\x1bOp\x1bOy\x1bO2k", [*"*-./09+"]),
    (b"\x1b[27;2;13~\x1b[13;2u\x1b[99;5u", ["enter", "enter", "interrupt"]),
    (b"\x1bOP\x1b[[A\x1b[15~\x1b[Z\x1b[E\x1b[I\x1b[99~\x00x", ["x"]),
    ("\x1bx\x1bé\x1b1y".encode(), ["y"]),
    (b"\x1b[?62;4c\x1b[12;40R\x1b[?2004;1$y\x1b[>0;276;0cx", ["x"]),
    (b"\x1b]11;rgb:00/00/00\x07\x1b]52;c;" + b"QUJD" * 50 + b"\x1b\\x", ["x"]),
    (b"\x1bP>|XTerm(379)\x1b\\\x1b_Gi=1;OK\x1b\\x", ["x"]),
    (b"\x1b[1;\x1b[A\x1b[1\r", ["up", "enter"]),
    (b"\x1b[<64;3;4M\x1b[<69;3;4M\x1b[M`!!\x1b[Ma!!", ["wheelup", "wheeldown"] * 2),
    (b"\x1b[<0;3;4m\x1b[<2;3;4M\x1b[<32;3;4M\x1b[<66;3;4M\x1b[M#!!\x1b[M \x00!", []),
    ("é李🧀".encode(), [*"é李🧀"]),
    (b"\xe9\xffa\xe9", [*"éÿaé"]),
    (b"t\x1b[200~ d20\t+ 5\r\x1b[A\x1b[2Jq\r\x1b[201~\r", ["t", f"{PASTED} d20 + 5 q", "enter"]),
]  # fmt: skip


def decoded(pieces, gap=0.0):
    """As the terminal drives it: it is called at its deadline if nothing has come by then."""
    decoder, keys, now = Decoder(), [], 100.0
    for piece in pieces:
        keys += decoder.keys(piece, now)
        now += gap
        if decoder.deadline is not None and decoder.deadline <= now:
            keys += decoder.keys(b"", decoder.deadline)
    keys += decoder.keys(b"", now + 5)
    assert decoder.deadline is None
    return keys


@pytest.mark.parametrize(("sent", "keys"), SENT)
def test_each_terminals_way_of_sending_a_key_gives_one_name(sent, keys):
    assert decoded([sent]) == keys


@pytest.mark.parametrize("gap", [0.06, 0.11])
@pytest.mark.parametrize(("sent", "keys"), SENT)
def test_a_gap_at_any_byte_changes_nothing(sent, keys, gap):
    assert decoded([bytes([byte]) for byte in sent], gap) == keys
    for cut in range(len(sent)):
        assert decoded([sent[:cut], sent[cut:]], gap) == keys


def test_a_lone_esc_comes_within_an_eighth_of_a_second():
    decoder = Decoder()
    assert decoder.keys(b"\x1b", 10) == []
    assert decoder.keys(b"", 10.125) == ["esc"]
    assert decoder.keys(b"b", 10.2) == ["b"]


def test_the_rest_of_a_sequence_is_not_text_even_when_its_esc_was_taken_for_a_key():
    assert decoded([b"\x1b", b"OD"], 0.4) == ["esc", "left"]
    assert decoded([b"\x1b[", b"1;5", b"D"], 0.4) == ["wordleft"]
    assert decoded([b"\x1b", b"O", b"k"], 0.2) == ["esc", "O", "k"]


def test_enter_just_after_esc_is_two_keys_and_with_alt_is_one():
    assert decoded([b"\x1b", b"\r"], 0.05) == ["esc", "enter"]
    assert decoded([b"\x1b", b"\x1b[B"], 0.05) == ["esc", "down"]
    assert decoded([b"\x1b\r", b"\x1b\x1b[B", b"\r\n"]) == ["enter", "down", "enter"]


@pytest.mark.parametrize("sent", [b"\x1b[<0;164;132M", b"\x1b[<16;164;132M", b"\x1b[M \xc4\xa4"])
def test_a_click_has_its_cell(sent):
    (click,) = decoded([sent])
    assert isinstance(click, Click) and (click, click.x, click.y) == ("click", 163, 131)


def test_no_bytes_give_a_control_character_or_keep_the_keyboard():
    rng, alphabet = random.Random(73), b"\x1b\x1b[[O]P<M;019~$uA\\\x07\r\xe9\x80"
    for _ in range(300):
        pieces = [bytes(rng.choices(alphabet, k=rng.randrange(9))) for _ in range(5)]
        assert all(key.isprintable() for key in decoded(pieces, 0.05)), pieces


def test_a_held_esc_is_as_many_keys():
    assert decoded([b"\x1b" * 5000]) == ["esc"] * 5000


def test_a_huge_paste_is_cut_short_and_still_ends():
    pieces = [PASTE_BEGINS + b"x" * 5 * MAX_PASTE + PASTE_ENDS[:-1], PASTE_ENDS[-1:] + b"q"]
    assert decoded(pieces) == [PASTED + "x" * MAX_PASTE, "q"]


def test_a_paste_that_loses_its_end_gives_the_keyboard_back():
    assert decoded([PASTE_BEGINS + b"hel", b"\r"], 5) == [PASTED + "hel", "enter"]


def test_the_first_players_keys_are_not_the_seconds():
    keys = ["up", "wordleft", "j", "λ"]
    assert [direction(key) for key in keys] == ["up", "left", "down", "right"]
    assert not any(map(wasd_direction, keys))


@pytest.mark.parametrize(
    ("sent", "line"),
    [
        (b"\x1b\x7f", "roll 2d6+| for luck"),
        (b"\x17", "roll | for luck"),
        (b"\x15", "| for luck"),
        (b"\x0b", "roll 2d6+13|"),
        (b"\x01\x06\x04", "r|ll 2d6+13 for luck"),
        (b"\x05\x02\x1b[3~", "roll 2d6+13 for luc|"),
        (b"\x1bb\x1b[1;5D", "roll |2d6+13 for luck"),
        (b"\x1bf", "roll 2d6+13 for| luck"),
        (b"\x1b[1;5C" * 3, "roll 2d6+13 for luck|"),
        (b"\x1bd", "roll 2d6+13| luck"),
        (b"\x01\x7f\x1b\x7f\x17\x02", "|roll 2d6+13 for luck"),
    ],
)
def test_the_usual_keys_edit_a_line(sent, line):
    editor = LineEditor(40, "roll 2d6+13 for luck")
    editor.cursor = len("roll 2d6+13")
    for key in decoded([sent]):
        editor.press(key)
    assert f"{editor.text[: editor.cursor]}|{editor.text[editor.cursor :]}" == line


@pytest.mark.parametrize(
    "grapheme", ["e\u0301", "कि", "🇫🇷", "👍🏽", "👩\u200d🚀", "❤\ufe0f", "1\ufe0f\u20e3"]
)
def test_a_cluster_moves_and_goes_as_one(grapheme):
    editor = LineEditor(40, grapheme * 4)
    for key in ["left", "backspace", "x", "home", "delete", "right", "y"]:
        editor.press(key)
    assert editor.text == f"{grapheme}yx{grapheme}"


def test_typing_and_pasting_go_in_at_the_cursor_as_far_as_they_fit():
    editor = LineEditor(6, "ab")
    for key in ["left", PASTED + "123🇫🇷9", *"45"]:
        editor.press(key)
    assert (editor.text, editor.cursor) == ("a1234b", 5)
