# ruff: noqa
# fmt: off
from dy73.dice.parsing.text import printable_text as harmless  # MOVED
from dy73.dice.parsing.text import plain_text as plain_text  # MOVED
