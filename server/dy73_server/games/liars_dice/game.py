"""DY-73 at Liar's Dice. `bidder.py` decides its moves."""

from dy73 import outlines
from dy73_server.games.liars_dice import bidder
from dy73_server.games.server_game import Opponent, ServerGame, from_its_own_view

LIARS_DICE = ServerGame(
    outlines.LIARS_DICE,
    Opponent(from_its_own_view(bidder.decide), thinks="slowly"),
    rule="Bid on the dice under all the cups. Raise the bid, or call it a bluff.",
    pitches=("Liar's Dice? I am terrible at it. Honestly.", "Liar's Dice. I have the face for it."),
    nicknames=("liar",),
)
