from dy73.games.cheese_galaxy.odds import Estimate as Estimate  # MOVED
from dy73.games.cheese_galaxy.odds import best_target as best_target  # MOVED
from dy73.games.cheese_galaxy.odds import chance as chance  # MOVED
from dy73.games.cheese_galaxy.odds import chance_a_turn_ahead as chance_a_turn_ahead  # MOVED
from dy73.games.cheese_galaxy.odds import chance_by_rolling as chance_by_rolling  # MOVED
from dy73.games.cheese_galaxy.odds import should_roll as should_roll  # MOVED
