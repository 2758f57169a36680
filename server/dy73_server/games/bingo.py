"""How DY-73 plays Bingo. Eyes down, it misses a ball or is slow to claim now and then."""

import zlib

from dy73 import outlines
from dy73.games.bingo.eyes_down import CLAIM, EyesDown
from dy73.games.bingo.rules import Bingo
from dy73.notices import TICK
from dy73_server.games.server_game import Opponent, ServerGame

# Its lapses, in a hundred.
MISSED_BALLS = 20
SLOW_CLAIMS = 25
LONGEST_LAPSE = 8  # balls, before it notices one that it missed


def choose(game: Bingo, seat: int) -> str | None:
    if not isinstance(game, EyesDown):
        return None  # its card marks itself like any other, and the people set the pace
    latest, unmarked = len(game.drawn), game.unmarked(seat)
    for ball, number in enumerate(game.drawn, 1):
        if number in unmarked:
            lapse, length = divmod(_whim(game, seat, "daub", ball), LONGEST_LAPSE)
            if lapse % 100 >= MISSED_BALLS or latest > ball + length:
                return f"daub {number}"
    alert = _whim(game, seat, CLAIM, latest) % 100 >= SLOW_CLAIMS
    return CLAIM if alert and game.claimable(seat) else None


def marks_every_card(game: Bingo, action: str) -> bool:
    return not isinstance(game, EyesDown) and action in ("draw", TICK)


def _whim(game: EyesDown, seat: int, deed: str, ball: int) -> int:
    """A checksum stands in for chance here: the table's dice are not DY-73's to see."""
    return zlib.crc32(f"{deed} {game.cards[seat]} {game.drawn[:ball]}".encode())


BINGO = ServerGame(
    outlines.BINGO,
    Opponent(choose, moves_everyone=marks_every_card),
    rule="Daub each ball that is on your card, and claim a line or a full house.",
    pitches=("Bingo? I have warmed up my voice.", "Bingo next. I call, and you daub."),
)
