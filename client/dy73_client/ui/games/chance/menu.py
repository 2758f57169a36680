"""The menu entries of High Die, Doubles and Best of Five."""

from functools import partial

from dy73.games import chance
from dy73_client.ui.games.chance.areas import draw_cover
from dy73_client.ui.games.chance.board import BestOfFiveBoard, DoublesBoard, HighDieBoard
from dy73_client.ui.table.game_entry import GameEntry

HIGH_DIE = GameEntry(
    chance.HIGH_DIE,
    HighDieBoard,
    blurb="One die each, and the highest wins. Two to six players, and about ten seconds.",
    cover=partial(draw_cover, [6], [2]),
    rules=(
        "Each player rolls one six-sided die. The highest roll wins.\n\n"
        "If the highest roll is shared, the game is a draw.\n\nPress Enter to roll."
    ),
    length="10 s",
    starts_at_once=True,
)
DOUBLES = GameEntry(
    chance.DOUBLES,
    DoublesBoard,
    blurb="Roll two dice until they match. Whoever needs the fewest attempts wins.",
    cover=partial(draw_cover, [5, 5], []),
    rules=(
        "Roll two dice again and again until they show the same number. Then the next player"
        " does.\n\nThe matching roll counts as an attempt. The fewest attempts wins, and if that"
        " is shared the game is a draw.\n\nPress Enter for each attempt."
    ),
    length="1 min",
    starts_at_once=True,
)
BEST_OF_FIVE = GameEntry(
    chance.BEST_OF_FIVE,
    BestOfFiveBoard,
    blurb="Five rounds of two dice. The higher total gains a point, and a tie costs one.",
    cover=partial(draw_cover, [6, 3], [4, 1]),
    rules=(
        "There are always five rounds. In each, everyone rolls two dice, and the highest total"
        " gains a point.\n\nIf the highest total is shared, each player who shares it loses a"
        " point. Scores can go below zero.\n\nThe most points wins, and if that is shared the game"
        " is a draw.\n\nUnder each score is a mark for each round:  ● won   ○ lost   = tied"
    ),
    length="1 min",
    starts_at_once=True,
)
