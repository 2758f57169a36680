"""What DY-73 says at the end of a game of Snake that was played alone."""

from dy73.speech import Lines

RECORD = Lines(
    "glad",
    "{n}! A new best. I shall carve it on a moon.",
    "{n} is the most anyone has eaten here. I am so proud, and a little afraid.",
    "A record: {n}! That snake needs its own postcode.",
)
SOLO = Lines(
    "calm",
    "{n}. A good life, for a snake.",
    "{n}, and then that wall came out of nowhere. Or was it you?",
    "On my world snakes go round things. It is just a thought.",
    "{n}. It died as it lived: hungry, and at right angles.",
    "I counted {n}. Once more, with feeling?",
)
