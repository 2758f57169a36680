import csv
import io
import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dy73.games.bingo.cards import needed, prizes_won
from dy73.games.bingo.file import BingoFile, is_saved_game, read_save, write_save
from dy73.games.verify import Altered, verify
from dy73.notices import CLOCK, TICK
from dy73.refusal import Refused
from dy73.text import MAX_NAME, human_name, name_key, plain
from tests.harness import ROOT
from tests.server.games.playing import begun

FOLDER = ROOT / "tests" / "fixtures" / "bingo"
ORIGINAL = (FOLDER / "original-under-way.bng").read_text("utf-8")
OURS = (FOLDER / "version-1.bng").read_text("utf-8")
MARKED = (FOLDER / "version-2.bng").read_text("utf-8")
PENALISED = (FOLDER / "version-3.bng").read_text("utf-8")
EACH_KIND = pytest.mark.parametrize(
    "text", [ORIGINAL, OURS, MARKED, PENALISED], ids=["original", "plain", "version 2", "version 3"]
)


def fixture(name):
    return read_save((FOLDER / f"{name}.bng").read_bytes())


def through_a_spreadsheet(text, separator=",", **how):
    rows = [row + [""] * (90 - len(row)) for row in csv.reader(text.splitlines())]
    csv.writer(out := io.StringIO(), delimiter=separator, **how).writerows(rows)
    return out.getvalue().encode()


def with_line(number, line, text=ORIGINAL):
    lines = text.split("\n")
    lines[number - 1] = line
    return "\n".join(lines).encode()


def test_a_loose_card_of_the_original_loads_as_it_is():
    game = fixture("original-under-way")
    assert game["drawn"] == [20, 7, 90, 33, 58]
    assert game["cards"][0] == [
        [10, 20, 0, 33, 0, 58, 0, 0, 90],
        [7, 20, 0, 0, 50, 0, 0, 71, 82],
        [7, 11, 0, 40, 0, 51, 0, 0, 82],
    ]
    assert (game["names"], game["computers"]) == (["Player 1", "Player 2"], [])
    # One ball marks every copy of its number.
    expected = {"corners": 2, "line": 1, "two_lines": 4, "full_house": 7}
    assert needed(game["cards"][0], set(game["drawn"])) == expected


def test_a_game_with_no_draws_loads():
    game = fixture("original-fresh")
    assert (game["drawn"], len(game["cards"])) == ([], 3)


def test_a_finished_game_is_over_as_soon_as_it_is_loaded():
    saved = fixture("original-finished")
    assert begun("bingo", 6, saved=saved).game.winners == [3]
    assert prizes_won(saved["cards"], saved["drawn"][:-1])["full_house"] == []


def test_cards_with_no_blanks_are_refused_by_card_and_row():
    with pytest.raises(Refused, match="Line 3: card 1, row 1 holds 9 numbers instead of 5"):
        fixture("original-no-blanks")


def test_a_save_of_version_3_goes_on_with_its_penalties_and_is_written_the_same():
    saved = fixture("version-3")
    game = begun("bingo", 3, saved=saved, marking="daub").game
    assert (game.false_calls, game.sitting_out) == ([1, 0, 2], [0, 0, 4])
    assert game.file_contents(saved).decode() == PENALISED


def test_a_save_of_version_1_loads_and_is_written_the_same():
    game = fixture("version-1")
    assert (game["names"], game["computers"]) == (['Zoë "Z", Jr', "DY-73", "李雷"], [1])
    assert (len(game["drawn"]), game["written"][:2]) == (12, "20")
    assert write_save(game) == OURS.encode()


def test_a_save_of_version_2_loads_and_is_written_the_same():
    game = fixture("version-2")
    assert game["eyes_down"] == {
        "daubed": [[90], [38, 4, 88, 74, 59, 52, 48, 39, 29, 51, 11, 6], []],
        "prizes": {"corners": [], "line": [1], "two_lines": [], "full_house": []},
        "shareable": ["line"],
        "false_calls": [2],
        "pace": 5,
    }
    assert write_save(game) == MARKED.encode()


@pytest.mark.parametrize("name", ["original-fresh", "original-under-way", "original-finished"])
def test_our_file_begins_with_the_original_layout_byte_for_byte(name):
    original = (FOLDER / f"{name}.bng").read_bytes()
    assert write_save(fixture(name)).startswith(original + b"DY-73 save 1\n")


FORMS = {
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "CRLF twice over": lambda text: text.replace("\n", "\r\r\n").encode(),
    "BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 without a BOM": lambda text: text.encode("utf-16-le"),
    "UTF-32": lambda text: text.encode("utf-32"),
    "spaces": lambda text: text.replace(",", " , ").replace("\n", " \t\n  ").encode(),
    "hard spaces": lambda text: text.replace(" ", "\xa0").replace(",", ",\xa0").encode(),
    "no empty lines": lambda text: re.sub("\n+", "\n", text).strip().encode(),
    "more empty lines": lambda text: ("\n" + text.replace("\n", "\n\n")).encode(),
    "Ctrl-Z": lambda text: text.encode() + b"\x1a",
    "decimal points": lambda text: text.replace(",", ".0,").encode(),
    "spreadsheet": through_a_spreadsheet,
    "semicolons": lambda text: through_a_spreadsheet(text, ";"),
    "tabs": lambda text: through_a_spreadsheet(text, "\t"),
    "all quoted": lambda text: through_a_spreadsheet(text, quoting=csv.QUOTE_ALL),
}


@pytest.mark.parametrize("form", FORMS)
@EACH_KIND
def test_a_file_loads_the_same_however_an_editor_saved_it(text, form):
    assert read_save(FORMS[form](text)) == read_save(text.encode())


def test_names_saved_by_an_old_windows_editor_keep_their_accents():
    assert read_save(OURS.replace("李雷", "Noël").encode("cp1252"))["names"][2] == "Noël"


DAMAGE = {
    "Line 1: the file ends where the list of draws": b"",
    "Line 1: the list of draws has 89 numbers": with_line(1, ",".join("0" * 89)),
    "Line 1: ball 4 is drawn twice": with_line(1, ",".join("44" + "0" * 88)),
    "Line 1: the draws go on after a 0": with_line(1, ",".join("405" + "0" * 87)),
    "Line 2: a game has 2 to 6 cards, not 7": with_line(2, "7"),
    "Line 2: a game has 2 to 6 cards, not 1": with_line(2, "1"),
    "Line 10: the file ends where card 3, row 1": with_line(2, "3"),
    "Line 11: there is more after the 2 cards": with_line(2, "2", OURS),
    "Line 4: card 1, row 2 has 8 numbers": with_line(4, "7,20,0,0,50,0,71,82"),
    "Line 4: card 1, row 2 has 91": with_line(4, "7,20,0,0,50,0,0,71,91"),
    "Line 4: card 1, row 2 has '-7'": with_line(4, "-7,20,0,0,50,0,0,71,82"),
    "Line 4: card 1, row 2 has '7.5'": with_line(4, "7.5,20,0,0,50,0,0,71,82"),
    "Line 8: card 2, row 2 holds 4 numbers": with_line(8, "7,20,0,0,50,0,0,71,0"),
    "Line 9: the file stops in the middle of a number": ORIGINAL.strip()[:-1].encode(),
    "Line 16: it was saved by a newer version": with_line(16, "DY-73 save 4 in new words", OURS),
    "Line 16: the date should be": with_line(16, "DY-73 save 1 on Tuesday", OURS),
    "Line 17: card 1 needs a name": with_line(17, 'player "\\u001b[2J"', OURS),
    "Line 20: there is more after the last name": OURS.encode() + b'player "Eve"',
    "Line 20: it should begin with 'card 1 daubed:'": OURS.replace("save 1", "save 2").encode(),
    "Line 20: nothing follows 'card 1 daubed:'": with_line(20, "card 1 daubed:", MARKED),
    "Line 20: '38' is not a drawn number on card 1": with_line(20, "card 1 daubed: 38", MARKED),
    "Line 20: 90 is listed twice": with_line(20, "card 1 daubed: 90 90", MARKED),
    "Line 24: '1' is not a card whose daubs win": with_line(24, "line won by: 1", MARKED),
    "Line 27: 'corners' is not a prize that has": with_line(
        27, "won on this ball: corners", MARKED
    ),
    "Line 28: '4' is not the number of": with_line(28, "false call on this ball by: 4", MARKED),
    "Line 29: the caller should be one of": with_line(29, "caller: every 4 seconds", MARKED),
    "Line 30: there is more after the caller": MARKED.encode() + b"caller: paused",
    "Line 28: it should begin with 'false calls made:'": MARKED.replace(
        "save 2", "save 3"
    ).encode(),
    "Line 28: it should have a number for each": with_line(28, "false calls made: 1", PENALISED),
    "Line 28: card 2 has '-1' instead": with_line(28, "false calls made: 0 -1 2", PENALISED),
    "Line 29: card 3 has '7' instead of a number from 0 to 6": with_line(
        29, "balls to sit out: 0 0 7", PENALISED
    ),
}


@pytest.mark.parametrize("problem", DAMAGE)
def test_damage_is_named_by_its_line(problem):
    with pytest.raises(Refused, match=re.escape(problem)):
        read_save(DAMAGE[problem])


@EACH_KIND
def test_a_file_cut_anywhere_never_loads_other_cards_or_draws(text):
    whole, loaded = read_save(text.encode()), 0
    for end in range(len(text.encode())):
        try:
            game = read_save(text.encode()[:end])
        except Refused:
            continue
        loaded += 1
        assert (game["cards"], game["drawn"]) == (whole["cards"], whole["drawn"])
        assert "DY-73" not in text.encode()[:end].decode() or game == whole
    assert 0 < loaded < 10


def test_a_file_cannot_pass_a_person_off_as_dy73():
    assert read_save(with_line(17, 'player "dy-73"', OURS))["names"][0] == "DY-73 (human)"


@given(st.text(max_size=MAX_NAME).map(plain).filter(name_key).map(human_name))
def test_any_name_comes_back(name):
    game = fixture("version-1")
    game["names"][0] = name
    assert read_save(write_save(game)) == game
    assert read_save(through_a_spreadsheet(write_save(game).decode())) == game


SCRAPS = st.binary(max_size=6) | st.text('0189,;\n\r "\\-.\0').map(str.encode)


@settings(max_examples=400)
@given(
    st.sampled_from([OURS, MARKED, PENALISED]),
    st.lists(st.tuples(st.integers(0, len(MARKED)), st.integers(0, 9), SCRAPS), max_size=3),
)
def test_any_damage_is_refused_by_line_or_gives_a_game_that_can_be_finished(text, edits):
    data = text.encode()
    for at, cut, scrap in edits:
        data = data[:at] + scrap + data[at + cut :]
    try:
        saved = read_save(data)
    except Refused as refusal:
        assert re.fullmatch(r"Line \d+: [ -~]+\.", str(refusal))
    else:
        assert is_saved_game(saved)
        play = begun(
            "bingo", len(saved["cards"]), saved=saved, **BingoFile().required_options(saved)
        )
        while play.game.winners is None:
            play.take(*((CLOCK, TICK) if play.game.expects(TICK) else (0, "draw")))


RECORDS = ROOT / "tests" / "fixtures" / "records"


@pytest.mark.parametrize("name", ["loaded", "loaded-with-a-house", "loaded-with-marks"])
def test_the_record_of_a_loaded_game_replays_with_the_result_that_it_had(name):
    """The first two were made by the release before saves held marks."""
    assert verify(json.loads((RECORDS / f"bingo-{name}-v2.json").read_bytes())) == 0


@pytest.mark.parametrize(
    "marks",
    [
        {"daubed": [[90]]},
        {"prizes": {"line": [1]}},
        {"false_calls": [3]},
        {"pace": 0},
        {"sitting_out": [0, 0, 1]},
        {"false_call_counts": [0, 0, 1]},
        {"pace": "5"},
    ],
)
def test_a_record_whose_marks_no_file_could_hold_is_rejected(marks):
    record = json.loads((RECORDS / "bingo-loaded-with-marks-v2.json").read_bytes())
    record["options"]["saved"]["eyes_down"] |= marks
    with pytest.raises(Altered, match="The options are not ones"):
        verify(record)
