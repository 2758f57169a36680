# ruff: noqa: E501, I001
from dy73.games.cheese_galaxy.rules import BLAST as BLAST  # MOVED
from dy73.games.cheese_galaxy.rules import BOOST as BOOST  # MOVED
from dy73.games.cheese_galaxy.rules import BOOST_SQUARES as BOOST_SQUARES  # MOVED
from dy73.games.cheese_galaxy.rules import CRASH as CRASH  # MOVED
from dy73.games.cheese_galaxy.rules import EXPLODE as EXPLODE  # MOVED
from dy73.games.cheese_galaxy.rules import FACES as FACES  # MOVED
from dy73.games.cheese_galaxy.rules import JOIN as JOIN  # MOVED
from dy73.games.cheese_galaxy.rules import NEEDS_TARGET as NEEDS_TARGET  # MOVED
from dy73.games.cheese_galaxy.rules import SWAP as SWAP  # MOVED
from dy73.games.cheese_galaxy.rules import after_tactics as after_tactics  # MOVED
