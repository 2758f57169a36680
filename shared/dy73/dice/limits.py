"""The limits that keep every roll quick, and its result small enough to send."""

MAX_CHARACTERS = 1_000
MAX_DICE = 10_000
MAX_TABLE_DICE = 500  # at the dice table, so that no roll holds up another table
MAX_DEPTH = 50
MAX_ADVANTAGE = 3
MAX_SIDES = 1_000_000
MAX_MODIFIERS = 20
MAX_DIGITS = 18
MAX_RESULT: int = 10**MAX_DIGITS
# For the numerator and denominator of any intermediate value.
MAX_WORKING_BITS = 256
# A repeat may do this many steps of arithmetic for each die that it is allowed.
STEPS_PER_DIE = 2
