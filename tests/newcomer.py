"""What a friend does at the keyboard, however they got in."""

import re

from tests.terminal import ENTER


def pass_the_intro(terminal):
    if terminal.see("Any key hurry", "Any key go on") == "Any key hurry":
        terminal.press(" ", "Any key go on")
    terminal.send(" ")


def give_name(terminal, name):
    terminal.see("What shall I call you?")
    terminal.press(name + ENTER, "Lobby")


def roll_to_the_end(terminal):
    """Of a game of High Die."""
    terminal.see("Enter roll")
    terminal.send(ENTER)
    terminal.see("Play again")


def race(*terminals):
    """Play Cheese Galaxy, passing where that is allowed, until everyone sees the ruler."""

    def keys(terminal):
        terminal.catch_up()
        return terminal.lines[-1]  # elsewhere, DY-73 may use the same words

    def mover():
        return next((t for t in terminals if re.search("Enter roll| pick ", keys(t))), None)

    def finished():
        return all("ultimate ruler" in terminal.text for terminal in terminals)

    while (terminal := terminals[0].until(lambda: mover() or finished())) is not True:
        terminal.move(" " if "Space pass" in keys(terminal) else ENTER)
