"""Puts a result, and how its expression was read, into words."""

from functools import lru_cache

from dy73.dice.arithmetic import decimal_text
from dy73.dice.evaluate import Outcome
from dy73.dice.syntax import BEYOND, Dice, Statement

_SELECTIONS = {
    "kh": "keep the highest",
    "kl": "keep the lowest",
    "dh": "drop the highest",
    "dl": "drop the lowest",
}


def result_text(outcome: Outcome) -> str:
    if outcome.defender is not None:
        return outcome.winner
    if outcome.damage is not None:
        return _attack_text(outcome)
    return decimal_text(outcome.total)


def outcome_notes(outcome: Outcome) -> list[str]:
    """What the result leaves unsaid about this particular roll."""
    notes = []
    if outcome.defender is not None:
        notes.append(f"{decimal_text(outcome.main)} against {decimal_text(outcome.defender)}")
        if outcome.damage is not None:
            notes.append(f"Attack: {_attack_text(outcome)}")
    if outcome.critical and outcome.damage is None:
        notes.append("Critical!")
    return notes


# A repeat asks once for each of its rolls.
@lru_cache(maxsize=4)
def reading_notes(statement: Statement) -> list[str]:
    """How the dice were read, then the labels, then the comment. Do not change the list."""
    notes = []
    for dice in statement.groups:
        if phrases := _phrases(dice):
            notes.append(f"{dice.name}: {', '.join(phrases)}")
    notes = list(dict.fromkeys(notes))
    if statement.labels:
        notes.append(", ".join(f"{owner} [{label}]".lstrip() for owner, label in statement.labels))
    if statement.comment:
        notes.append(f"# {statement.comment}")
    return notes


def _attack_text(outcome: Outcome) -> str:
    text = f"{decimal_text(outcome.main)} for {decimal_text(outcome.damage or 0)}"
    if outcome.confirm is None:
        return text
    total = decimal_text(outcome.total_damage or 0)
    return f"{text}, confirm: {decimal_text(outcome.confirm)} for {total} total"


def _phrases(dice: Dice) -> list[str]:
    phrases = [f"reroll {_condition(condition)}" for condition in dice.reroll]
    phrases += [f"reroll {_condition(condition)} once" for condition in dice.reroll_once]
    if dice.explode:
        verb = "compound" if dice.compound else "explode"
        phrases.append(f"{verb}{' once' * dice.explode_once} on {_condition(dice.explode)}")
        if dice.penetrate:
            phrases.append("penetrating (extra dice count one less)")
    phrases += [f"{_SELECTIONS[kind]} {number}" for kind, number in dice.selections]
    if dice.success is not None:
        phrases.append(f"count {_condition(dice.success)}")
    if dice.failure:
        phrases.append(f"subtract each {_condition(dice.failure)}")
    if dice.advantage:
        word, end = ("advantage", "best") if dice.advantage > 0 else ("disadvantage", "worst")
        phrases.append(f"{word} ({end} of {1 + abs(dice.advantage)})")
    if dice.critical is not None:
        top = dice.faces[-1]
        if dice.critical > top:
            phrases.append("never critical")
        else:
            phrases.append(f"critical on {f'{dice.critical}–' * (dice.critical < top)}{top}")
    return phrases


def _condition(condition: range) -> str:
    if condition.stop == BEYOND:
        return f"{condition.start} or more"
    if condition.start == -BEYOND:
        return f"{condition.stop - 1} or less"
    return str(condition.start)
