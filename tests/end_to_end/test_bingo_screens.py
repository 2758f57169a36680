from tests.harness import ROOT
from tests.terminal import CTRL_C, DOWN, ENTER, ESC


def test_a_game_is_saved_and_loaded_through_the_real_screens(dy73, home):
    saves = home / "server" / "bingo"
    client = dy73("play", "bingo", "--name", "Ada")
    client.choose("New game")
    client.choose("2 players")
    client.choose("A guest")
    client.press("Bo" + ENTER, "Ball 0 of 90")
    for ball in range(1, 6):
        client.press(" ", f"Ball {ball} of")
    client.press("s", "Saved as Bingo_save_")
    client.press(" ", "Ball 6 of")
    client.press("s", "Overwrite it")
    client.send(ENTER)
    client.until(lambda: client.text.count("Saved as") == 2)
    (file,) = saves.iterdir()
    saved = file.read_bytes()
    client.press(ESC, f"safe in {file.name}")
    client.move(ESC)
    client.press("i", "Bingo status")
    status = client.text
    client.press(" ", "Ball 6 of")
    client.press(" ", "Ball 7 of")
    client.press(ESC, "since the save are lost")
    client.choose("Exit without saving")
    client.see("Pure luck")
    client.send(CTRL_C)
    assert client.exit_status() == 0 and file.read_bytes() == saved

    (saves / "Bingo_save_2001_01_01_00_00_00.bng").write_text("1,2,3\n")
    client = dy73("play", "bingo", "--name", "Ada")
    client.choose("Load game")
    client.see("6 of 90       2: Ada, Bo")
    assert "cannot load   Line 1" in client.text
    client.send(DOWN * ("▸" not in next(line for line in client.lines if "6 of 90" in line)))
    client.press(ENTER, "unclaimed")
    client.press(ENTER, "Ball 6 of")
    client.press("i", "Bingo status")
    assert client.text == status
    client.press(" ", "Ball 6 of")
    ball = 6
    while "Full house!" not in client.text:
        ball += 1
        client.press(" ", f"Ball {ball} of", "Full house!")


def test_the_automatic_caller_calls_by_nickname_and_can_be_paused(play):
    client = play("play", "bingo", "--name", "Ada")
    client.choose("New game")
    client.choose("2 players")
    client.see("Who is player 2")
    client.press(ENTER, "Ball 0 of")
    client.press("a", "every 3 seconds")
    client.press("+", "every 2 seconds")
    client.see("Number ")
    client.press("a", "pauses the caller")
    assert "Space draw" in client.lines[-1]


def test_an_eyes_down_save_goes_on_and_a_file_changed_meanwhile_is_left_alone(play, home):
    marked = (ROOT / "tests" / "fixtures" / "bingo" / "version-2.bng").read_text()
    marked = marked.replace("every 5 seconds", "paused").replace("ball by: 3", "ball by: none")
    (file := home / "server" / "bingo" / "night.bng").write_text(marked)
    client = play("play", "bingo", "--name", "Ada")
    client.choose("Load game")
    client.see("3: Ada, Bo, Cy")
    client.press(ENTER, "unclaimed")
    client.press(ENTER, "The caller is resting")
    file.write_text("Somebody else's")
    client.press("s", "Overwrite it")
    client.press(ENTER, "night.bng has changed", "Saved as Bingo_save_")
    assert file.read_text() == "Somebody else's"
