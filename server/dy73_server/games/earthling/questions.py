"""The questions of Ask an Earthling, each with DY-73's own guess."""

from dy73.games.earthling import Question

PLAYER = "{name}"  # stands for the player whom a question is about

ABOUT_EARTH = (
    Question("What is a sock for?", "keeping a foot quiet"),
    Question("What is a hat for?", "keeping a head quiet"),
    Question("What is a glove for?", "keeping a hand quiet"),
)
ABOUT_A_PLAYER = (
    Question("{name} has been sent to my planet. What should I warn them about?", "the soup"),
)
