# ruff: noqa
# fmt: off
from dy73.dice.table_notation import TableRollText as TableRollText  # MOVED
from dy73.dice.table_notation import contest_with_computer as naming_computer  # MOVED
from dy73.dice.table_notation import split_hidden as split_hidden  # MOVED
