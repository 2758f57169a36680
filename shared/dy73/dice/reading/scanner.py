# ruff: noqa
# fmt: off
from dy73.dice.parsing.scanner import expected_value as expected_value  # MOVED
from dy73.dice.parsing.scanner import scan as scan  # MOVED
