# ruff: noqa: E501, I001
from dy73.games.cheese_galaxy.duel_table import MOVER_WINS as MOVER_WINS  # MOVED
