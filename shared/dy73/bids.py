from dy73.games.liars_dice import FACES as FACES  # MOVED
from dy73.games.liars_dice import WILD as WILD  # MOVED
from dy73.games.liars_dice import chance_of as chance_of  # MOVED
from dy73.games.liars_dice import least_quantity as least_quantity  # MOVED
from dy73.games.liars_dice import matching as matching  # MOVED
