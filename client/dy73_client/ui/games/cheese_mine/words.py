"""The text of Cheese Mine: its rules, what each choice would bring, and the news of a turn."""

from dy73.games.cheese_mine import CLIMB, OUTCOMES, TOTALS, share_of, ways_to_roll
from dy73.text import join_names
from dy73_client.ui.games.cheese_mine.scene import Scene, Sign
from dy73_client.ui.kit.text import wrap
from dy73_client.ui.table.seats import Seats

MOST_NAMED = 4  # any more miners than this are only counted
_RULES = """
Everyone goes down the mine together, and DY-73 rolls two dice. Each roll is a haul of cheese: \
the total times the number of players, shared among those still below. So the fewer who stay, \
the more each gets.

Each roll also cracks that total's stone in the roof. If a cracked total comes up again, the \
mine caves in, and everyone below loses all that they carry.

After each haul, everyone below chooses in secret: dig on, or climb out and bank what they \
carry. Anyone who runs out of time climbs out. The most cheese banked after five dives wins.

{choosing}

{sharing}
"""
RULES = _RULES.format(
    choosing="  Up   climb out        Down   dig on",
    sharing="At a shared keyboard, choose in turn and hide your hand. No choice is shown.",
)
TOUCH_RULES = _RULES.format(
    choosing='Tap "Climb out" or "Dig on".',
    sharing="If you pass one phone round, choose in turn. The screen does not show what you chose.",
)


def percent(ways: int) -> str:
    return f"{ways / OUTCOMES:.0%}"


def names(seats: Seats, who: list[int]) -> str:
    if len(who) > MOST_NAMED:
        return f"{len(who)} miners"
    return join_names([seats.name(seat) for seat in who]) if who else "Nobody"


def deadly_totals(scene: Scene) -> str:
    """Return, say, "another 7" or "5, 7 or 8"."""
    totals = [str(total) for total in sorted(scene.totals)]
    return f"{', '.join(totals[:-1])} or {totals[-1]}" if totals[1:] else f"another {totals[0]}"


def _verb(who: list[int], verb: str) -> str:
    return verb if len(who) > 1 else f"{verb}s"


def _each(who: list[int]) -> str:
    return " each" if len(who) > 1 else ""


def prospect(scene: Scene, seats: Seats, action: str, columns: int) -> list[str]:
    """Return what the action would bring the player, or those below if the player is not."""
    yours = scene.you in scene.inside
    if action == CLIMB:
        return _your_climb(scene) if yours else _their_climb(scene, seats, columns)
    loss = f"{percent(scene.risk)}: {'lose all' if yours else 'they lose'} {scene.load}"
    safe = [total for total in TOTALS if total not in scene.totals]
    if not safe:
        return [loss]
    ways = sum(map(ways_to_roll, safe))
    hauls = (ways_to_roll(n) * share_of(n, len(scene.banked), len(scene.inside)) for n in safe)
    gain = f"{percent(ways)}: about {round(sum(hauls) / ways)} more"
    return [gain, loss, *(["More if others go"] if len(scene.inside) > 1 and yours else [])]


def _your_climb(scene: Scene) -> list[str]:
    banked = scene.banked
    total = banked[scene.you or 0] + scene.load
    best = max(cheese for seat, cheese in enumerate(banked) if seat != scene.you)
    standing = f"Still {best - total} behind" if total < best else "No more this dive"
    return [f"Bank {scene.load} for sure", f"You will have {total}", standing]


def _their_climb(scene: Scene, seats: Seats, columns: int) -> list[str]:
    """Say what the best-placed miner below would have, next to the player or the leader."""
    rival = max(scene.inside, key=lambda seat: scene.banked[seat])
    total = scene.banked[rival] + scene.load
    lines = [f"{seats.name(rival, columns - 6)} would", f"have {total}"]
    if scene.you is None:
        others = (cheese for seat, cheese in enumerate(scene.banked) if seat != rival)
        return [*lines, "and the lead"] if total > max(others) else lines
    gap = total - scene.banked[scene.you]
    standing = f"{gap} ahead of you" if gap > 0 else f"{-gap} behind you"
    return [*lines, standing if gap else "level with you"]


def who_chose(scene: Scene, seats: Seats, who: list[int], action: str, columns: int) -> list[str]:
    """Return up to three lines that name those who took the action."""
    if not who:
        return ["Nobody"]
    if len(who) == 1:
        lines = [seats.name(who[0], columns), *([] if action == CLIMB else ["all alone"])]
    elif len(who) == len(scene.banked):
        lines = ["Everyone!"]
    elif len(lines := wrap(names(seats, who), columns)) > 2:
        lines = [f"{len(who)} miners"]
    if action == CLIMB:
        lines.append(f"{_verb(who, 'bank')} {scene.banking}{_each(who)}")
    return lines


def reveal_news(scene: Scene, seats: Seats) -> list[str]:
    late = [seat for seat in scene.climbers if scene.signs[seat] is Sign.LATE]
    prompt = [seat for seat in scene.climbers if seat not in late]
    news = []
    if prompt:
        who = f"{names(seats, prompt)} {_verb(prompt, 'climb')}"
        news.append(f"{who} out with {scene.load}{_each(prompt)}.")
    if late:
        who = f"{names(seats, late)} made no choice, and {_verb(late, 'climb')}"
        news.append(f"{who} out with {scene.load}{_each(late)}.")
    return news


def haul_news(scene: Scene, seats: Seats) -> str:
    dive = f"Dive {scene.dive}. " if len(scene.totals) == 1 else ""
    whose = "each" if len(scene.inside) > 1 else f"for {names(seats, scene.inside)}"
    return f"{dive}Rolled {sum(scene.faces)}: +{scene.share} {whose}."


def cave_in_news(scene: Scene, seats: Seats) -> str:
    buried = scene.inside
    loss = f"{names(seats, buried)} {_verb(buried, 'lose')} {scene.load}{_each(buried)}"
    return f"{sum(scene.faces)} again, and the mine caves in! {loss}."
