"""The way to each of the voyage's twelve stops: its twist, its errand, and how DY-73 puts them.

The scenes at the stops belong to the client. A briefing comes before its scene, so it must not
give the scene away.
"""

from typing import NamedTuple

from dy73_server.party import twists
from dy73_server.party.errand_sizes import SIZES
from dy73_server.party.errands import Errand, Way
from dy73_server.party.twists import Twist

GALAXY, BINGO, SNAKE = "cheese-galaxy", "bingo", "snake"
LIARS, MINE, EARTHLING = "liars-dice", "cheese-mine", "earthling"

SNAKE_CHEESE = Way("eaten", "each cheese eaten in Arena", {"mode": "arena"})
DAUBS = Way("daubs", "each number daubed")
ANSWERS = Way("answers", "each answer given")
CATCHES = Way("catches", "each bluff caught")
CLIMBS = Way("loads", "each time you climb out")


class Stop(NamedTuple):
    name: str
    briefing: str
    twist: Twist
    errand: Errand


def _stop(name: str, briefing: str, twist: Twist, errand: str, ways: dict[str, Way]) -> Stop:
    return Stop(name, briefing, twist, Errand(errand, ways, SIZES[name]))


STOPS = (
    _stop(
        "The Borrowed Moon",
        "My tank has been empty for two centuries. It turns out that I run on cheese.",
        Twist(),
        "Fetch {} cheeses for the tank.",
        {
            GALAXY: Way("cheese squares", "5 for each cheese square landed on", worth=5),
            SNAKE: SNAKE_CHEESE,
            MINE: Way("loads", "5 for each time you climb out", worth=5),
        },
    ),
    _stop(
        "The Last Postbox",
        "There is one postbox left in this direction. Out here, the last is the one that matters.",
        twists.LastPicks(),
        "Send {} messages, to fill my postbag.",
        {LIARS: Way("bids", "each bid"), BINGO: DAUBS, EARTHLING: ANSWERS},
    ),
    _stop(
        "Gorgonzola Drift",
        "I am told that you can smell the next stop from here. You can also smell who is winning.",
        twists.Bounty(),
        "Bring {} cheese out of the mine, to hire me a nose.",
        {MINE: Way("banked", "each cheese banked")},
    ),
    _stop(
        "The Roundabout",
        "A roundabout is coming up. The rule there is that whoever is in front gives way.",
        twists.SecondWins(),
        "Practise by taking {} exits.",
        {MINE: CLIMBS, GALAXY: Way("short cuts", "each tactics roll that moves you on")},
    ),
    _stop(
        "The Dent",
        "The next stop is the reason for my upside-down cup. No, you may not look under it.",
        twists.UnderTheCup(),
        "Find {} sixes. I will explain when we get there.",
        {
            LIARS: Way("sixes lifted", "each six under a lifted cup"),
            GALAXY: Way("sixes", "each six rolled"),
            MINE: Way("sixes dug", "each six while you are inside"),
        },
    ),
    _stop(
        "Halfway House",
        "Next is a tea room, where people say what they really feel. Everybody pick up a mug.",
        twists.TwoTeams(),
        "Tell {} truths, so that I can see how it is done.",
        {
            LIARS: Way("true bids", "each bid that was true"),
            EARTHLING: ANSWERS,
            BINGO: Way("prizes", "5 for each prize claimed", worth=5),
        },
    ),
    _stop(
        "The Scrapyard",
        "The dealer ahead keeps the good parts of anything, and charges a toll in wreckage.",
        twists.BestThree(),
        "Make {} wrecks, to pay the toll.",
        {
            GALAXY: Way("explosions", "each time you are blown up"),
            SNAKE: Way("crashes", "each crash"),
            MINE: Way("cave-ins", "each time you are buried"),
        },
    ),
    _stop(
        "The Quiet",
        "The next part has no stars, so I cannot read the scoreboard. I am not frightened.",
        twists.InTheDark(),
        "Hold your nerve {} times, and I will hold mine.",
        {
            MINE: Way("daring digs", "each dig at a risk of 25% or more"),
            LIARS: Way("bluffs", "3 for each bluff that is believed", worth=3),
            GALAXY: Way("gambles", "each tactics roll that you choose"),
        },
    ),
    _stop(
        "The Great Flutter",
        "Whatever is tapping on the hull has brought friends. I am going to speed up.",
        twists.TopSpeed(),
        "Catch {} things as they fly past.",
        {SNAKE: SNAKE_CHEESE, BINGO: DAUBS, EARTHLING: Way("votes won", "each vote that you get")},
    ),
    _stop(
        "The Wrong Nebula",
        "This is where I went wrong. I find that the longer you leave a thing, the more it weighs.",
        twists.Rising(),
        "Go wrong {} times yourselves. It would comfort me.",
        {
            LIARS: Way("dice lost", "each die that you lose"),
            SNAKE: Way("crashes", "each crash"),
            GALAXY: Way("ones", "each one rolled"),
        },
    ),
    _stop(
        "The Thirteen Suns",
        "With thirteen suns there is one to spare, and at home it goes to whoever needs it most.",
        twists.InTheSun(),
        "Travel {} miles while I rehearse my apology.",
        {
            GALAXY: Way("miles", "each square that the fairies fly you"),
            SNAKE: Way("miles", "every ten cells that you cover", {"mode": "arena"}),
        },
    ),
    _stop(
        "The Front Door",
        "I can see the door. If the first knock goes badly, I mean to do a better one.",
        twists.TryAgain(),
        "Win {} small prizes. I cannot arrive empty-handed.",
        {
            BINGO: Way("prizes", "each prize claimed"),
            LIARS: CATCHES,
            SNAKE: Way("rounds won", "each round won"),
            EARTHLING: Way("taught", "each round won"),
        },
    ),
)

AT_HOME = "No errands now, only games. I have put the old twists in a hat, and drawn this one."
