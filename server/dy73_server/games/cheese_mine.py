"""How DY-73 plays Cheese Mine.

It guesses each rival's nerve from what they have done so far, and imagines the rest of the dive.
It then compares climbing out at once with digging for one more roll, for two, and so on. Each plan
is judged by the chance of winning the game that it leaves, and not by the cheese that it brings.
That is why DY-73 gambles when it is behind late in the game, and is careful with a lead.

Its guesses and its mood are random, so that it is hard to predict and its seats play differently.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

from dy73.games import cheese_mine
from dy73.games.cheese_mine import (
    CLIMB,
    DIG,
    DIVES,
    OUTCOMES,
    TOTALS,
    MineState,
    risk_of,
    share_of,
    ways_to_roll,
)
from dy73.games.rng import Rng
from dy73_server.games.server_game import Opponent, ServerGame, from_its_own_view

THROWS = [total for total in TOTALS for _ in range(ways_to_roll(total))]  # all equally likely
CROWD = 6  # with more rivals inside than this, it saves time by imagining one dive and not two
ROLLS_AHEAD = 4
MOOD = 0.3  # on each turn, the roof looks safer or more dangerous than it is by up to this share
# A rival who has never climbed out may bear this much more risk than they have faced, in 36ths.
UNTESTED_NERVE = 12
# Roughly how much cheese a dive moves the lead by, for each square root of the number of seats.
SWING = 5
ROUNDING = 1e-9  # a plan that is better by no more than this is not worth the risk


class Rival(NamedTuple):
    banked: int
    nerve: float  # the risk at which they climb out, in 36ths


class ImaginedDive(NamedTuple):
    rivals: list[Rival]  # those who are still inside
    totals: list[int]  # the hauls to come, for as long as the roof holds
    fear: float  # how dangerous the roof looks to DY-73, where 1 is the truth


def decide(seat: int, state: MineState, actions: Sequence[str], seed: int) -> str:
    if risk_of(state["totals"]) == OUTCOMES:
        return CLIMB
    luck = Rng(f"{seed} {seat} {len(state['history'])}".encode())
    habits, fear = _habits(seat, state), _between(1 - MOOD, 1 + MOOD, luck)
    count = 1 if len(habits) > CROWD else 2
    dives = [_imagine(state, habits, fear, luck) for _ in range(count)]

    def chance(rolls: int) -> float:
        return sum(_chance_with_plan(seat, state, dive, rolls) for dive in dives)

    climbing = chance(rolls=0)
    if climbing == 0:  # any hope may lie further down than DY-73 looks
        return DIG
    digging = map(chance, range(1, len(dives[0].totals) + 1))
    return DIG if any(each > climbing * (1 + ROUNDING) for each in digging) else CLIMB


def _habits(seat: int, state: MineState) -> dict[int, tuple[int, int]]:
    """Return the highest risk at which each rival has dug, and the lowest at which they climbed.

    Their nerve lies between the two, which are close for a steady rival and far apart for an
    erratic one.
    """
    turns = sorted(state["history"], key=lambda turn: turn["risk"])
    dug_at = {rival: turn["risk"] for turn in turns for rival in turn["dug"]}
    left_at = {rival: turn["risk"] for turn in reversed(turns) for rival in turn["climbed"]}
    return {
        rival: (dug_at.get(rival, 0), left_at.get(rival, dug_at.get(rival, 0) + UNTESTED_NERVE))
        for rival in state["inside"]
        if rival != seat
    }


def _imagine(
    state: MineState, habits: dict[int, tuple[int, int]], fear: float, luck: Rng
) -> ImaginedDive:
    rivals = [Rival(state["banked"][seat], _between(*ends, luck)) for seat, ends in habits.items()]
    safe = [total for total in THROWS if total not in state["totals"]]
    totals: list[int] = []
    while safe and len(totals) < ROLLS_AHEAD:
        totals.append(luck.pick(safe))
        safe = [total for total in safe if total != totals[-1]]
    return ImaginedDive(rivals, totals, fear)


def _between(one: float, other: float, luck: Rng) -> float:
    return one + (other - one) * luck.roll(100) / 100


def _chance_with_plan(seat: int, state: MineState, dive: ImaginedDive, rolls: int) -> float:
    """Return DY-73's chance of winning, if it digs for this many more rolls and then climbs out."""
    banked, dives_left = state["banked"], DIVES - state["dive"]
    seats, rivals, risk = len(banked), dive.rivals, risk_of(state["totals"])
    mine, best_rival = banked[seat], max(banked[:seat] + banked[seat + 1 :])
    carried = state["carried"][seat]  # everyone inside carries the same
    swing = SWING * math.sqrt(seats * dives_left)
    chance, roof_holds = 0.0, 1.0
    for roll, total in enumerate(dive.totals):
        if roll == rolls:
            mine += carried
        # In the last dive, nobody is expected to climb out into a certain defeat.
        to_beat = 0 if dives_left else max(mine, best_rival)
        staying = []
        for rival in rivals:
            if rival.nerve > risk or rival.banked + carried < to_beat:
                staying.append(rival)
            else:
                best_rival = max(best_rival, rival.banked + carried)
        rivals = staying
        if not (inside := len(rivals) + (roll < rolls)):
            break
        cave_in = roof_holds * min(dive.fear * risk / OUTCOMES, 1)
        chance += cave_in * _chance_with_lead(mine - best_rival, swing)
        roof_holds -= cave_in
        carried += share_of(total, seats, inside)
        risk += ways_to_roll(total)
    # DY-73 looks no further ahead, so it supposes that whoever is left climbs out here.
    if rolls == len(dive.totals):
        mine += carried
    best_rival = max([best_rival, *(rival.banked + carried for rival in rivals)])
    return chance + roof_holds * _chance_with_lead(mine - best_rival, swing)


def _chance_with_lead(lead: int, swing: float) -> float:
    """Estimate the chance of winning with this lead, which the dives to come may overturn."""
    if not swing:
        return float(lead > 0)
    return 1 / (1 + math.exp(-lead / swing))


CHEESE_MINE = ServerGame(
    cheese_mine.CHEESE_MINE,
    Opponent(from_its_own_view(decide)),
    rule="Dig for more cheese, or climb out and keep it. If a total comes up twice, it caves in.",
    pitches=(
        "Cheese Mine? The roof is mostly fine.",
        "Cheese Mine next. I polished the hats.",
    ),
    nicknames=("the mine", "mining"),
)
