"""DY-73's remarks on the rolls in High Die, Doubles and Best of Five."""

from dy73.speech import Lines

MY_HIGH = Lines(
    "glad",
    "{n}! I did nothing, and I did it beautifully.",
    "{n}. I would like that framed.",
    "{n}! The dice and I have an understanding.",
    "{n}. That is nearly how many suns we have.",
    "Oh, {n}. Do not look at me, I shall blush.",
    "{n}! I felt it in every wire.",
)
MY_LOW = Lines(
    "sad",
    "{n}. On my world that is considered a very polite number.",
    "{n}. Your gravity is different from ours.",
    "{n}. I was aiming for modesty.",
    "Only {n}. It has a lovely personality, though.",
    "{n}. I blame the lack of thumbs.",
    "{n}. Let us all look out of the window for a moment.",
)
THEIR_HIGH = Lines(
    "startled",
    "{n}! {name}, have you done this before?",
    "{n}. I am not worried. That is my normal whirring.",
    "{n}, {name}! Leave some spots for the rest of us.",
    "A {n}. I heard that from orbit.",
    "{name} rolls like a meteor with an appointment.",
    "{n}! I shall need to sit down. I shall need something to sit with.",
)
THEIR_LOW = Lines(
    "sly",
    "{n}. Very restful, {name}.",
    "{n}. I am sure the dice meant well.",
    "Never mind, {name}. Small numbers need homes too.",
    "{n}. Are you lulling me, {name}? It is working.",
    "That {n} was beautifully thrown, at least.",
    "{n}. The table may be uphill on your side.",
)
FIRST_TRY = Lines(
    "startled",
    "First try! That happens one time in six, and never to me. Unless that was me.",
    "Straight away! Those two dice have met before.",
    "One attempt. I had not even finished worrying.",
    "Twins at once! On my world we would ring a bell.",
)
DROUGHT = Lines(
    "sad",
    "{n} attempts. Those dice are no longer on speaking terms.",
    "That is {n}. I have been lost for less time than this.",
    "{n} and counting. Shall I put the kettle on? What is a kettle?",
    "{n}! Statistically, this is a sort of achievement.",
    "{n}. Perhaps if we introduced them properly.",
)
TIED_ROUND = Lines(
    "startled",
    "A tie! The rules are very cross about those.",
    "The same total. How friendly, and how expensive.",
    "Snap! And down we go together.",
    "Great minds roll alike, and are fined for it.",
)
STREAK = Lines(
    "sly",
    "That is {n} in a row for {name}. I am making a graph.",
    "{n} running for {name}. Somebody check those dice for tiny engines.",
    "{name} again! {n} in a row is how comets get started.",
)
MY_STREAK = Lines(
    "sly",
    "That is {n} in a row for me. I am trying to look surprised.",
    "{n} running! I may have to go and lie down in a dark nebula.",
)
NARROW = Lines(
    "startled",
    "By one! I have seen wider gaps between atoms.",
    "Just one in it. My fan has not recovered.",
    "One apart. That was close enough to leave a mark.",
    "So close! I shall be replaying that all night.",
)
