# ruff: noqa
# fmt: off
from dy73.dice.probability.distribution import Number as Number  # MOVED
