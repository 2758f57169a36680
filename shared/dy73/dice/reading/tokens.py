# ruff: noqa
# fmt: off
from dy73.dice.parsing.tokens import Token as Token  # MOVED
