"""What a friend does at the keyboard, however they got in."""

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
