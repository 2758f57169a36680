"""The notes that say how an expression was read, such as "4d6: keep the highest 3".

Stored records contain this text and are verified against it, so it must never change.
"""

from functools import lru_cache

from dy73.dice.syntax import UNBOUNDED, Dice, Group, Pool, Statement

_SELECTIONS = {
    "kh": "keep the highest",
    "kl": "keep the lowest",
    "dh": "drop the highest",
    "dl": "drop the lowest",
}


def reading_notes(statements: list[Statement]) -> list[str]:
    """Return the notes of all these statements, with none repeated."""
    return list(dict.fromkeys(note for statement in statements for note in _notes(statement)))


@lru_cache(maxsize=4)  # a repeat asks once for each of its rolls
def _notes(statement: Statement) -> list[str]:
    """Return notes on how the dice were read, then the labels, then the comment."""
    notes = []
    for side in statement.sides:
        for pool in side.walk():
            if isinstance(pool, Dice | Group) and pool.name and _phrases(pool):
                notes.append(f"{pool.name}: {', '.join(_phrases(pool))}")
    if statement.labels:
        notes.append(", ".join(f"{owner} [{label}]".lstrip() for owner, label in statement.labels))
    if statement.comment:
        notes.append(f"# {statement.comment}")
    return notes


def _phrases(pool: Dice | Group) -> list[str]:
    if isinstance(pool, Dice):
        return _rolling_phrases(pool) + _pool_phrases(pool, 0) + _display_phrases(pool)
    bonus = f", each with {pool.bonus:+}" if pool.bonus else ""
    together = [f"all its dice together{bonus}"] if pool.mixed_dice else []
    return together + _pool_phrases(pool, pool.bonus)


def _rolling_phrases(dice: Dice) -> list[str]:
    phrases = ["as many as the brackets come to"] if dice.count_roll else []
    phrases += [f"reroll {_condition_phrase(condition)}" for condition in dice.reroll]
    phrases += [f"reroll {_condition_phrase(condition)} once" for condition in dice.reroll_once]
    if dice.explode:
        verb = "compound" if dice.compound else "explode"
        once = " once" if dice.explode_once else ""
        phrases.append(f"{verb}{once} on {_condition_phrase(dice.explode)}")
        if dice.penetrate:
            phrases.append("penetrating (extra dice count one less)")
    if dice.minimum is not None:
        phrases.append(f"each die at least {dice.minimum}")
    if dice.maximum is not None:
        phrases.append(f"each die at most {dice.maximum}")
    return phrases


def _pool_phrases(pool: Pool, bonus: int) -> list[str]:
    phrases = [f"{_SELECTIONS[kind]} {number}" for kind, number in pool.selections]
    if pool.success is not None:
        phrases.append(f"count {_condition_phrase(pool.success, bonus)}")
    if pool.failure:
        phrases.append(f"subtract each {_condition_phrase(pool.failure, bonus)}")
    if pool.advantage:
        word, end = ("advantage", "best") if pool.advantage > 0 else ("disadvantage", "worst")
        phrases.append(f"{word} ({end} of {1 + abs(pool.advantage)})")
    return phrases


def _display_phrases(dice: Dice) -> list[str]:
    phrases = []
    if dice.critical is not None:
        phrases.append(_faces_phrase("critical", dice, dice.critical))
    if dice.fumble is not None:
        phrases.append(_faces_phrase("fumbled", dice, dice.fumble))
    if dice.order:
        phrases.append(f"{'lowest' if dice.order > 0 else 'highest'} first")
    return phrases


def _faces_phrase(what: str, dice: Dice, condition: range) -> str:
    faces = dice.faces_in(condition)
    if not faces:
        return f"never {what}"
    low = condition.start if condition.stop == UNBOUNDED else faces[0]
    return f"{what} on {low}–{faces[-1]}" if low < faces[-1] else f"{what} on {faces[-1]}"


def _condition_phrase(condition: range, bonus: int = 0) -> str:
    if condition.stop == UNBOUNDED:
        return f"{condition.start + bonus} or more"
    if condition.start == -UNBOUNDED:
        return f"{condition.stop - 1 + bonus} or less"
    return str(condition.start + bonus)
