"""Luck is what a natural face means for an attack, whatever the total.

Of two equal values, the luckier sorts higher.
"""

MISS, ORDINARY, CRITICAL = -1, 0, 1


def joint_luck(*lucks: int) -> int:
    """Combine the luck of dice: a critical outranks a miss, which outranks an ordinary face."""
    return CRITICAL if CRITICAL in lucks else MISS if MISS in lucks else ORDINARY
