"""DY-73 as the Bingo caller: the halls' kinder nicknames, and a few remarks."""

from dy73_client.ui.session.voice import Remarks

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

EYES_DOWN = Remarks(
    "calm",
    "Eyes down, everyone. I shall do the marking; you do the hoping.",
    "Ninety tiny planets in a drum. I feel quite at home.",
    "I learned these calls from a stray radio signal. Eyes down!",
    "Cards ready? I have polished every ball.",
)
PRIZE = Remarks(
    "glad",
    "That is a good claim, {name}. I checked it at the speed of light.",
    "Well done, {name}! Your prize is my admiration. It is very large.",
    "{name} has it! Try to look surprised, everyone.",
    "A winner! On my world we would now release the moths.",
    "Splendid, {name}. Eyes down for the next one.",
)
MY_PRIZE = Remarks(
    "sly",
    "Oh, that is me. I know how it looks, what with being the caller.",
    "Mine! I shall verify my own card. Yes. Lovely.",
    "I seem to have won that. I am as shocked as you are.",
)
MY_NEARLY = Remarks(
    "sly",
    "I need just one more. I mention it purely as the caller.",
    "One ball from a full house, for me. I am not peeking in the drum.",
)
NEARLY = Remarks(
    "startled",
    "{name} needs just one more. Nobody breathe. I shall go first.",
    "One ball from a full house for {name}. I can hear it rattling.",
    "{name} is sweating on one number. I am condensing slightly myself.",
)
