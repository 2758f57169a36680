"""The rules of every game. Nothing here touches a socket, a clock, a file or a screen.

Each game is one module or package, listed in `catalogue.py`. Start with `game.py`, which says
what a game must provide, and then read a short one such as `liars_dice.py`.
"""
