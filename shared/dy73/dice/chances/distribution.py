# ruff: noqa
# fmt: off
from dy73.dice.arithmetic import Number as Number  # MOVED
