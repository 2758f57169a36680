"""How DY-73 plays Cheese Galaxy: by the odds."""

from dy73.games.cheese_galaxy.odds import best_target, should_roll
from dy73.games.cheese_galaxy.rules import CHEESE, CheeseGalaxy
from dy73_server.games.server_game import Opponent, ServerGame


def choose(game: CheeseGalaxy, seat: int) -> str:
    if game.face_to_aim:
        return f"choose {best_target(game.positions, seat, game.face_to_aim)}"
    forced = game.positions[seat] in CHEESE
    return "tactics" if forced or should_roll(game.positions, seat) else "pass"


CHEESE_GALAXY = ServerGame(
    CheeseGalaxy.outline,
    Opponent(choose),
    rule="Race to square 64. The tactics die is a friend to whoever is behind.",
    pitches=("I can smell Cheese Galaxy.", "Cheese Galaxy? I miss the explosions."),
    nicknames=("cheese", "galaxy"),
)
