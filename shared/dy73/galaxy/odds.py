from dy73.games.cheese_galaxy.duel_table import MOVER_WINS as MOVER_WINS  # MOVED
