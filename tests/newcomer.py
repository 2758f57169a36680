"""Steps through the real client's screens, as a player at the keyboard would."""

import re

from tests.terminal import ENTER

ROOM = "What next?"  # on the screen only in the party's room


def pass_the_intro(terminal):
    if terminal.see("Any key hurry", "Any key go on") == "Any key hurry":
        terminal.press(" ", "Any key go on")
    terminal.send(" ")


def give_name(terminal, name):
    terminal.see("What shall I call you?")
    terminal.press(name + ENTER, ROOM)


def go_from_the_room(terminal, place):
    terminal.see(ROOM)
    terminal.send("m")
    terminal.choose(place)


def go_to_the_lobby(terminal):
    go_from_the_room(terminal, "Other tables")
    terminal.see("Open a table of your own")


def open_a_table(terminal, title):
    """Go from the lobby to the game's options, or to its waiting room if it has none."""
    terminal.choose("Open a table of your own")
    terminal.see("Which game?")
    terminal.choose(title)


def join_a_table(terminal, opener):
    """Go from the lobby to the waiting room of the only table with a free seat."""
    terminal.see("Enter join")
    terminal.press(ENTER, f"Waiting for {opener} to start")
    return terminal


def add_dy73(terminal):
    """Add DY-73 to the table, from its waiting room."""
    terminal.choose("Add DY-73")
    terminal.until(lambda: "DY-73" in terminal.lines[terminal.find("you")[1] - 1])


def start_the_game(terminal):
    terminal.see("Start when everyone is here")
    terminal.choose("Start the game")


def roll_to_the_end(terminal):
    """Finish a game of High Die."""
    terminal.see("Enter roll")
    terminal.send(ENTER)
    terminal.see("Play again")


def race(*terminals):
    """Play Cheese Galaxy, passing where that is allowed, until everyone sees the ruler."""

    def keys(terminal):
        terminal.catch_up()
        return terminal.lines[-1]  # elsewhere, DY-73 may use the same words

    def mover():
        return next((t for t in terminals if re.search("Enter (roll|fly)| pick ", keys(t))), None)

    def finished():
        return all("ultimate ruler" in terminal.text for terminal in terminals)

    while (terminal := terminals[0].until(lambda: mover() or finished())) is not True:
        terminal.move(ENTER)


def join_the_dice_table(client):
    """Join once the table has started, as nobody can sit while its seed is being made."""
    client.until(lambda: "Dice table     playing" in client.text and "Enter join" in client.text)
    client.press(ENTER, "Notation")
