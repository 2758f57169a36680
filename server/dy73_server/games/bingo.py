"""How DY-73 plays Bingo. In eyes down, it sometimes misses a ball or is slow to claim."""

import zlib

from dy73.games.bingo.eyes_down import CLAIM, EyesDown
from dy73.games.bingo.rules import AutoMarked, Bingo
from dy73.notices import TICK
from dy73_server.games.server_game import Opponent, ServerGame

MISSED_BALLS = 20  # percent
SLOW_CLAIMS = 25  # percent
LONGEST_LAPSE = 8  # the most balls that go by before it notices one that it missed


def choose(game: Bingo, seat: int) -> str | None:
    if not isinstance(game, EyesDown):
        return None  # its card marks itself, and the people set the pace
    latest, unmarked = len(game.drawn), game.unmarked(seat)
    last_chance = latest == game.balls  # when everyone checks their card
    for ball, number in enumerate(game.drawn, 1):
        if number in unmarked:
            lapse, length = divmod(_luck(game, seat, "daub", ball), LONGEST_LAPSE)
            if last_chance or lapse % 100 >= MISSED_BALLS or latest > ball + length:
                return f"daub {number}"
    alert = last_chance or _luck(game, seat, CLAIM, latest) % 100 >= SLOW_CLAIMS
    return CLAIM if alert and game.claimable(seat) else None


def marks_every_card(game: Bingo, action: str) -> bool:
    return isinstance(game, AutoMarked) and action in ("draw", TICK)


def _luck(game: EyesDown, seat: int, purpose: str, ball: int) -> int:
    """Return a checksum in place of a random number, as DY-73 may not use the table's dice."""
    return zlib.crc32(f"{purpose} {game.cards[seat]} {game.drawn[:ball]}".encode())


BINGO = ServerGame(
    Bingo.outline,
    Opponent(choose, moves_everyone=marks_every_card),
    rule="Daub each ball that is on your card, and claim a line or a full house.",
    pitches=("Bingo? I have warmed up my voice.", "Bingo next. I call, and you daub."),
)
