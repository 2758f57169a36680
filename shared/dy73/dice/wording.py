"""Puts a result, and how its expression was read, into words.

A table's record holds these words, so those of a released roll never change.
"""

from functools import lru_cache

from dy73.dice.arithmetic import decimal_text
from dy73.dice.syntax import BEYOND, CRITICAL, MISS, Dice, Group, Heap, Pool, Statement, within
from dy73.dice.throw import Throw

_SELECTIONS = {
    "kh": "keep the highest",
    "kl": "keep the lowest",
    "dh": "drop the highest",
    "dl": "drop the lowest",
}


def result_text(statement: Statement, throw: Throw) -> str:
    if throw.defender is not None:
        return throw.winner
    if throw.damage is not None:
        return _attack_text(throw) if statement.target is None else _blow_text(throw)
    if statement.target is None:
        return decimal_text(throw.total)
    return f"{decimal_text(throw.total)}, a {'success' if throw.success else 'failure'}"


def outcome_notes(statement: Statement, throw: Throw) -> list[str]:
    """What the result leaves unsaid about this particular roll."""
    notes = []
    if throw.defender is not None:
        notes.append(f"{decimal_text(throw.main)} against {decimal_text(throw.defender)}")
        if throw.damage is not None:
            notes.append(f"Attack: {_attack_text(throw)}")
    if statement.damage is None and throw.luck() == CRITICAL:
        notes.append("Critical!")
    return notes


# A repeat asks once for each of its rolls.
@lru_cache(maxsize=4)
def reading_notes(statement: Statement) -> list[str]:
    """How the dice were read, then the labels, then the comment. Do not change the list."""
    notes = []
    for side in statement.sides:
        for pool in within(side):
            if isinstance(pool, Dice | Group | Heap) and pool.name and (said := _phrases(pool)):
                notes.append(f"{pool.name}: {', '.join(said)}")
    notes = list(dict.fromkeys(notes))
    if statement.labels:
        notes.append(", ".join(f"{owner} [{label}]".lstrip() for owner, label in statement.labels))
    if statement.comment:
        notes.append(f"# {statement.comment}")
    return notes


def _attack_text(throw: Throw) -> str:
    text = f"{decimal_text(throw.main)} for {decimal_text(throw.damage or 0)}"
    if throw.confirm is None:
        return text
    total = decimal_text(throw.total_damage or 0)
    return f"{text}, confirm: {decimal_text(throw.confirm)} for {total} total"


def _blow_text(throw: Throw) -> str:
    to_hit, luck = decimal_text(throw.main), throw.luck()
    if not throw.success:
        return f"{to_hit} misses{' on a natural 1' * (luck == MISS)}"
    return f"{to_hit} {'crits' if luck == CRITICAL else 'hits'} for {decimal_text(throw.total)}"


def _phrases(pool: Dice | Group | Heap) -> list[str]:
    if isinstance(pool, Dice):
        return _rolling(pool) + _choosing(pool, 0) + _showing(pool)
    if isinstance(pool, Group):
        return _choosing(pool, 0)
    bonus = f", each with {pool.bonus:+}" if pool.bonus else ""
    return [f"all its dice together{bonus}", *_choosing(pool, pool.bonus)]


def _rolling(dice: Dice) -> list[str]:
    phrases = ["as many as the brackets come to"] if dice.counted_by else []
    phrases += [f"reroll {_condition(condition)}" for condition in dice.reroll]
    phrases += [f"reroll {_condition(condition)} once" for condition in dice.reroll_once]
    if dice.explode:
        verb = "compound" if dice.compound else "explode"
        phrases.append(f"{verb}{' once' * dice.explode_once} on {_condition(dice.explode)}")
        if dice.penetrate:
            phrases.append("penetrating (extra dice count one less)")
    if dice.least is not None:
        phrases.append(f"each die at least {dice.least}")
    if dice.most is not None:
        phrases.append(f"each die at most {dice.most}")
    return phrases


def _choosing(pool: Pool, bonus: int) -> list[str]:
    phrases = [f"{_SELECTIONS[kind]} {number}" for kind, number in pool.selections]
    if pool.success is not None:
        phrases.append(f"count {_condition(pool.success, bonus)}")
    if pool.failure:
        phrases.append(f"subtract each {_condition(pool.failure, bonus)}")
    if pool.advantage:
        word, end = ("advantage", "best") if pool.advantage > 0 else ("disadvantage", "worst")
        phrases.append(f"{word} ({end} of {1 + abs(pool.advantage)})")
    return phrases


def _showing(dice: Dice) -> list[str]:
    phrases = []
    if dice.critical is not None:
        phrases.append(_faces("critical", dice, dice.critical))
    if dice.fumble is not None:
        phrases.append(_faces("fumbled", dice, dice.fumble))
    if dice.order:
        phrases.append(f"{'lowest' if dice.order > 0 else 'highest'} first")
    return phrases


def _faces(what: str, dice: Dice, condition: range) -> str:
    faces = dice.faces_in(condition)
    if not faces:
        return f"never {what}"
    low = condition.start if condition.stop == BEYOND else faces[0]
    return f"{what} on {f'{low}–' * (low < faces[-1])}{faces[-1]}"


def _condition(condition: range, bonus: int = 0) -> str:
    if condition.stop == BEYOND:
        return f"{condition.start + bonus} or more"
    if condition.start == -BEYOND:
        return f"{condition.stop - 1 + bonus} or less"
    return str(condition.start + bonus)
