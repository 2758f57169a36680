# ruff: noqa
# fmt: off
from dy73.dice.parsing.attacks import find_attack as find_attack  # MOVED
