"""The text of Cheese Galaxy: its rules, the faces of the tactics die, and DY-73's remarks."""

from typing import NamedTuple

from dy73.games.cheese_galaxy import rules
from dy73.speech import Lines


class Effect(NamedTuple):
    """What a face of the tactics die does, at three lengths."""

    shortest: str
    short: str
    full: str


TACTICS = (
    Effect("you go to 0", "you explode", "Your engines explode: back to 0"),
    Effect("all here to 0", "your square explodes", "All on your square go to 0"),
    Effect("the rest to 0", "rivals on it explode", "The others on it go to 0"),
    Effect("six forward", "six forward", "Six squares forward"),
    Effect("fly to rival", "fly to rival", "Fly to another's square"),
    Effect("swap places", "swap places", "Swap squares with another"),
)
RULES = """
The first rocket to reach or pass square 64 makes its pilot the ultimate ruler of the cheese \
galaxy. Any number of rockets can share a square.

On each turn the cheese fairies roll a die and move you. Then you choose: fly on, or gamble on \
the tactics die. On a cheese square, drawn like [15], you must roll it. There is never a \
second tactics roll in a turn.

  1  Your engines explode: back to 0.
  2  Everyone on your square goes back to 0, you too.
  3  Everyone else on your square goes back to 0.
  4  Six squares forward, which can win.
  5  You must fly to the square of another player of your choice.
  6  You must swap squares with another player of your choice.

A hint: the die is a friend to whoever is behind.
"""


def outcome(face: int, fallen: str, square: int) -> str:
    """Describe a roll of the tactics die. `fallen` names anyone who was sent back to 0."""
    blast = f"a blast sends {fallen} back to 0!" if fallen else "a blast, with nobody there to hit."
    return {
        rules.EXPLODE: "the engines explode! Back to 0.",
        rules.CRASH: f"a pile-up! Back to 0 for {fallen}.",
        rules.BLAST: blast,
        rules.BOOST: f"six forward, to square {square}.",
        rules.JOIN: "a flight to another's square.",
        rules.SWAP: "a swap!",
    }[face]


CHEESE = Lines(
    "sly",
    "Cheese, {name}. It smells of consequences.",
    "Oh, {name}, you have trodden in the Camembert.",
    "A cheese square! Nobody leaves one of those unchanged.",
    "Mind the rind, {name}.",
    "That one is quite ripe, {name}. Good luck.",
)
MY_CHEESE = Lines(
    "startled",
    "Cheese. I do not even have a nose, and I regret it.",
    "I appear to be up to my fins in Brie.",
    "Oh no. Oh, Gouda. Oh no.",
    "I calculated everything except the Stilton.",
)
EXPLOSION = Lines(
    "startled",
    "Oh, {name}! {n} squares, and such a pretty colour.",
    "That is just how I got lost, {name}.",
    "{n} squares gone. I shall collect the pieces, {name}.",
    "I felt the heat from here. Are your eyebrows all right?",
    "The good news, {name}, is that the launch pad has missed you.",
    "Fondue! I am so sorry. It just came out.",
    "All the way from {n}. You will know the route this time.",
)
MY_EXPLOSION = Lines(
    "sad",
    "That was my favourite engine.",
    "From {n} to nothing. I am used to long journeys.",
    "I meant to do that. I left something on the pad.",
    "Ow. Figuratively. Also structurally.",
    "And this is why my journeys take so long.",
    "{n} squares. I had given them names.",
)
SMALL_BANG = Lines(
    "calm",
    "Only a small bang. More of a hiccup.",
    "No harm done. It is a short walk from {n}.",
    "Best to get the exploding over with early.",
    "A test firing, let us call it.",
)
BOOST = Lines(
    "glad",
    "Whee! That is a technical term.",
    "Look at {name} go. Pure cheddar in the tank.",
    "Six squares for nothing. The fairies are scandalised.",
    "A tailwind, in a vacuum. Marvellous.",
    "Somebody has been reading the manual.",
)
MY_BOOST = Lines(
    "glad",
    "Whee! I had forgotten I could do that.",
    "Six squares, and I did not even lean forward.",
    "Look at me go! No, do not. I get self-conscious.",
)
LEAP = Lines(
    "startled",
    "{n} squares in one go, {name}! Is that legal? It is. I checked.",
    "{name} has discovered the short cut.",
    "That was piracy, {name}, and beautifully done.",
    "I blinked, and {name} moved {n} squares.",
)
MY_LEAP = Lines(
    "sly",
    "What a nice square. Was somebody using it?",
    "{n} squares. I wish I had known that trick sooner.",
    "Excuse me. Pardon me. Coming through.",
    "I prefer to think of it as navigation.",
)
RETREAT = Lines(
    "sad",
    "Backwards, by {n}. The scenery is worth a second look.",
    "{name} is going the wrong way. I know the feeling.",
    "{n} squares back. It is good to keep in touch with one's roots.",
)
MY_RETREAT = Lines(
    "sad",
    "Back by {n}. Navigation has always been my gift.",
    "I am going the wrong way. It is a speciality.",
)
NARROW = Lines(
    "startled",
    "Only {n} from home, the other rocket. I can hardly look.",
    "That was within one roll! I need a lie-down.",
    "A finish by a whisker, and it is a mouse's whisker.",
)
