"""How DY-73 plays Cheese Galaxy: by the odds."""

from dy73.games.cheese_galaxy.odds import best_target, should_roll
from dy73.games.cheese_galaxy.rules import CHEESE, CheeseGalaxy
from dy73_server.games.server_game import Opponent, ServerGame


def choose(game: CheeseGalaxy, seat: int) -> str:
    """Choose a target if the tactics die needs one, or else whether to roll that die."""
    if game.face_to_aim:
        return f"choose {best_target(game.positions, seat, game.face_to_aim)}"
    must_roll = game.positions[seat] in CHEESE  # a player on a cheese square may not pass
    return "tactics" if must_roll or should_roll(game.positions, seat) else "pass"


CHEESE_GALAXY = ServerGame(
    CheeseGalaxy.outline,
    Opponent(choose),
    rule="Race to square 64. The tactics die is a friend to whoever is behind.",
    pitches=("I can smell Cheese Galaxy.", "Cheese Galaxy? I miss the explosions."),
    nicknames=("cheese", "galaxy"),
)
