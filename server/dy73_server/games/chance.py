"""DY-73 at High Die, Doubles and Best of Five, where it can only roll."""

from dy73.games import chance
from dy73_server.games.server_game import Opponent, ServerGame

ROLLS = Opponent(lambda game, seat: "roll")

HIGH_DIE = ServerGame(
    chance.HIGH_DIE,
    ROLLS,
    rule="One die each, and the highest wins.",
    pitches=("High Die? It takes ten seconds.", "I propose High Die: pure skill."),
)
DOUBLES = ServerGame(
    chance.DOUBLES,
    ROLLS,
    rule="Roll two dice until they match. The fewest attempts win.",
    pitches=("Doubles next? The dice miss each other.", "Doubles, for the patient?"),
)
BEST_OF_FIVE = ServerGame(
    chance.BEST_OF_FIVE,
    ROLLS,
    rule="Five rounds of two dice. The top total gains a point, and a tie costs one.",
    pitches=("Best of Five? I have counted them.", "I fancy Best of Five."),
)
