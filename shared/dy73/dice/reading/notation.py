# ruff: noqa
# fmt: off
from dy73.dice.parsing.unparse import advantage_text as advantage_text  # MOVED
