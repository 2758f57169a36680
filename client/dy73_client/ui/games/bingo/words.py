"""The text of Bingo: a nickname for each ball, the names of the prizes, and DY-73's remarks."""

from dy73.speech import Lines

_NICKNAMES = """
Kelly's eye|One little duck|Cup of tea|Knock at the door|Man alive|Half a dozen|Lucky seven
Garden gate|Doctor's orders|One and zero|Legs eleven|One dozen|Unlucky for some|Valentine's Day
Young and keen|Sweet sixteen|Dancing queen|Coming of age|Goodbye teens|One score|Key of the door
Two little ducks|Thee and me|Two dozen|Duck and dive|Pick and mix|Gateway to heaven|In a state
Rise and shine|Burlington Bertie|Get up and run|Buckle my shoe|All the threes|Ask for more
Jump and jive|Three dozen|More than eleven|Christmas cake|Steps|Life begins|Time for fun
Winnie the Pooh|Down on your knees|All the fours|Halfway there|Up to tricks|Four and seven
Four dozen|Four and nine|Half a century|Tweak of the thumb|Weeks in a year|Stuck in the tree
Clean the floor|Snakes alive|Was it worth it|Heinz varieties|Make them wait|The Brighton line
Five dozen|Baker's bun|Tickety-boo|Tickle me|Almost retired|Time to thrive|Clickety click
Stairway to heaven|Saving grace|Either way up|Three score and ten|Bang on the drum|Six dozen
Queen bee|Hit the floor|Strive and strive|Trombones|Sunset Strip|Heaven's gate|One more time
Eight and blank|Stop and run|Straight on through|Time for tea|Seven dozen|Staying alive
Between the sticks|Torquay in Devon|All the eights|Nearly there|Top of the shop
"""
NICKNAMES = dict(enumerate(_NICKNAMES.strip().replace("\n", "|").split("|"), 1))
PRIZE_NAMES = {
    "corners": "Four corners",
    "line": "A line",
    "two_lines": "Two lines",
    "full_house": "Full house",
}
SHORT_NAMES = {"corners": "corners", "line": "line", "two_lines": "2 lines", "full_house": "house"}

OPENING = Lines(
    "calm",
    "Sit back, everyone. I shall do the marking; you do the hoping.",
    "Ninety tiny planets in a drum. I feel quite at home.",
    "I learned these calls from a stray radio signal. Eyes down!",
    "Cards ready? I have polished every ball.",
)
EYES_DOWN = Lines(
    "sly",
    "Eyes down! I call, you daub, and nobody is going to help you.",
    "Daubers ready? Miss one, and it is up to you to go back for it.",
    "Eyes down. Claim too soon, and I shall be very kind about it, loudly.",
    "I have been told that the shouting is the best part. Eyes down!",
)
FALSE_CLAIM = Lines(
    "sly",
    "Bingo, {name}? No. But what a lovely voice.",
    "I have checked your card, {name}. It is very nearly blushing.",
    "{name} has won a moment of everyone's attention.",
    "On my world, {name}, that noise means you want the window open.",
    "Not yet, {name}. I admire a life form that rehearses.",
    "Sit down, {name}. We shall all pretend it was a sneeze.",
)
NOT_YOURS = Lines(
    "sly",
    "{n} is a fine number, {name}. It is just not one of yours.",
    "{name} has daubed the table.",
    "You cannot have all the numbers, {name}. Others need some.",
    "That was your sleeve, {name}.",
    "Such enthusiasm, {name}. Such a lack of a {n}.",
    "{name} is playing a different card, in a happier place.",
)
NOT_CALLED = Lines(
    "startled",
    "{n}? I never said {n}, {name}. I would remember.",
    "{name} is hearing balls from the future.",
    "Wishing is not calling, {name}. I have tried it with planets.",
    "{n} is still in the drum, {name}. It says hello.",
)
PRIZE = Lines(
    "glad",
    "That is a good claim, {name}. I checked it at the speed of light.",
    "Well done, {name}! Your prize is my admiration. It is very large.",
    "{name} has it! Try to look surprised, everyone.",
    "A winner! On my world we would now release the moths.",
    "Splendid, {name}. Eyes down for the next one.",
)
MY_PRIZE = Lines(
    "sly",
    "Oh, that is me. I know how it looks, what with being the caller.",
    "Mine! I shall verify my own card. Yes. Lovely.",
    "I seem to have won that. I am as shocked as you are.",
)
MY_NEARLY = Lines(
    "sly",
    "I need just one more. I mention it purely as the caller.",
    "One ball from a full house, for me. I am not peeking in the drum.",
)
NEARLY = Lines(
    "startled",
    "{name} needs just one more. Nobody breathe. I shall go first.",
    "One ball from a full house for {name}. I can hear it rattling.",
    "{name} is sweating on one number. I am condensing slightly myself.",
)
