"""The text of Liar's Dice: its rules, how a bid is worded, and DY-73's remarks."""

from dy73.games.liars_dice import Bid, Reveal
from dy73.speech import Lines

_RULES = """
Everyone has a cup of dice that only they can see. The first player bids that the whole table \
holds at least so many of one face: "three 5s". Ones are wild, and count for any face.

In turn, each player either raises, with more dice or as many of a higher face, or calls the \
last bid a bluff. Then the cups are lifted. If the bid is true, the caller loses a die; if not, \
the bidder does. The loser opens the next round. The last player with a die wins.

{bidding}

The chances on screen go by your own cup alone. About a third of the dice that you cannot see \
will count for any face, and more if their owner keeps bidding on it. Unless they are lying.

{sharing}
"""
RULES = _RULES.format(
    bidding="""\
  Left, Right, 2-6   the face          Enter   make the bid
  Up, Down           how many          B       call the bluff""",
    sharing="At a shared keyboard, your cup stays covered until you press U, and U covers it "
    "again.",
)
TOUCH_RULES = _RULES.format(
    bidding="Tap a face, and choose how many with ▲ and ▼. The big button makes the bid, and "
    '"liar!" calls the bluff.',
    sharing='If you pass one phone round, your cup stays covered until you tap "uncover".',
)
LENGTHS = (  # of a game with one die each, two dice, and so on
    "One mistake, and you are out.",
    "A quick game.",
    "The usual game.",
    "A longer game.",
    "The full pirate.",
)
ORDER_OUT = ("first", "second", "third", "fourth", "fifth")
_NUMBERS = "no one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905


def dice_showing(quantity: int, face: int) -> str:
    """Return, say, "three 5s". One number is spelled out so the two do not run together."""
    if quantity >= len(_NUMBERS):
        return f"{quantity} {_NUMBERS[face]}{'es' if face == 6 else 's'}"
    return f"{_NUMBERS[quantity]} {face}{'' if quantity == 1 else 's'}"


def bid_text(bid: Bid | Reveal) -> str:
    return dice_showing(bid["quantity"], bid["face"])


def dice_count(count: int) -> str:
    return "1 die" if count == 1 else f"{count} dice"


def percent(chance: float) -> str:
    """Format a chance, without rounding it to 0% or 100% unless it is certain."""
    return f"{chance if chance in (0, 1) else min(max(chance, 0.01), 0.99):.0%}"


OPENING = Lines(
    "sly",
    "Cups down. I cannot see under yours. I asked, and the rules said no.",
    "On my world nobody lies, so I have had to learn it from your adverts.",
    "Ones are wild. The rest are quite well behaved.",
    "I have no face to keep straight, so I have drawn one.",
    "Trust nobody. Except me. No, especially not me.",
    "About a third of anything is anything. That is the whole theory.",
)
MY_BID = Lines(
    "sly",
    "{n}. I have never been more sure of anything, approximately.",
    "{n}. Would this face lie to you?",
    "{n}, and that whirring means nothing.",
    "{n}. I can practically hear them.",
    "{n}. Ignore the blinking. I always blink.",
    "{n}, on my honour as a household appliance.",
    "{n}. I counted, in a manner of speaking.",
    "{n}. Mother told me never to exaggerate, a billion times.",
)
BOLD_BID = Lines(
    "startled",
    "{n}! {name}, that is a great many.",
    "{n}, says {name}, without a wobble.",
    "{n}? Somebody has a very full cup, or a very straight face.",
    "{n}. I have seen asteroid belts with fewer.",
    "{name} says {n}. I shall just fasten my seat belt.",
)
CAUGHT = Lines(
    "startled",
    "{name}! And you looked so honest.",
    "Caught, {name}. Your dice were never going to back you up.",
    "A lovely story, {name}. I was sorry when it ended.",
    "On my world, {name}, we would call that poetry.",
    "{name} was rounding up. A long way up.",
    "Not there, {name}. Shall we look under the table?",
    "I shall file that under fiction, {name}.",
)
MY_CAUGHT = Lines(
    "sad",
    "I was not lying. I was describing a nearby universe.",
    "Ah. Was it the blinking?",
    "They were there when I last imagined them.",
    "Caught. I shall go and stand in the corner of the screen.",
    "A rounding error. I rounded it up to a fib.",
    "I have been found out, and it is oddly restful.",
)
WRONGED = Lines(
    "sly",
    "All there, {name}. Some people are just telling the truth.",
    "Oh, {name}. Such a suspicious mind, and so few dice.",
    "It was true, {name}. I believe an apology is traditional.",
    "{name} doubted, and the dice took it personally.",
    "Honesty! Nobody saw that coming, least of all {name}.",
    "That will be one die, {name}. No, I do not give change.",
)
MY_WRONGED = Lines(
    "sad",
    "The truth! What a sneaky thing to tell.",
    "I apologise. I had you down as a much worse person.",
    "My lie detector seems to be picking up the radio.",
    "Take the die. It never really liked me.",
    "I calculated that you were bluffing. I shall have a word with the calculator.",
)
EXACT = Lines(
    "startled",
    "{n} exactly! Not a spot to spare.",
    "{n}, on the nose. I wish I had one.",
    "Just enough! I have had wider landings on a pin.",
)
OUT = Lines(
    "sad",
    "That was your last, {name}. Come and sit by me, and judge people.",
    "{name} is out. The cup makes quite a good hat.",
    "No more dice for {name}. You are free to tell the truth now.",
    "Farewell, {name}. You lied beautifully, or possibly not at all.",
)
MY_OUT = Lines(
    "sad",
    "I am out. I shall keep the cup, for the echo.",
    "No dice left. At last, I have nothing to hide.",
    "Out! I shall go back to being reliable.",
)
