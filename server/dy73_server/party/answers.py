"""DY-73's answers in the party's chat. It finds the subject of a question by keywords."""

import re

from dy73.speech import Lines
from dy73.text import lookalike_key
from dy73_server.games.catalogue import GAMES

_NAME = re.compile(r"\bdy([- ]?73)?\b")

LEADER = Lines(
    "sly",
    "As it stands: {standings}.",
    "{standings}. I am completely neutral, {name}.",
    "The log says: {standings}.",
    "Since you ask, {name}: {standings}.",
    "{standings}. But the last game counts double.",
)
NO_LEADER = Lines(
    "calm",
    "Nobody has a point yet, {name}. It is the most harmonious we shall ever be.",
    "All square, at nothing. Enjoy it while it lasts.",
    "No points so far in this leg. So, in a sense, you.",
)
POINTS = Lines(
    "calm",
    "A point for everyone you beat. Five games make a leg, and the fifth counts double.",
    "Beat somebody, get a point. The fifth game pays twice, and ends the leg.",
    "Each game gives a point for each player below you. After five, a podium.",
)
RULE = Lines(
    "calm",
    "{game}: {rule}",
    "{rule} That is {game}, and 'rules' has the small print.",
    "{game} is simple, {name}. {rule}",
)
HOME = Lines(
    "sad",
    "It has a small violet sun, {name}, and everyone is home by teatime. Except me.",
    "Home is nine hundred light years from where I went wrong. The soup is worth it.",
    "We have one law at home: nobody plays with strangers. So we make friends first.",
    "A blue world with a violet sun. I miss the moths, mostly. And Mother.",
)
DISTANCE = Lines(
    "calm",
    "Games left in this leg: {games}. Legs left to home: {legs}. I check hourly.",
    "Five games fill the tank for one leg, {name}. Games to go: {games}. Legs to my door: {legs}.",
)
AT_HOME = Lines(
    "glad",
    "You got me home, {name}. I go over it most evenings.",
    "Home is just as I left it, only with better company.",
    "The violet sun is very well, thank you. It asks after you.",
)
NEXT = Lines(
    "sly",
    "I still say {proposal}, {name}.",
    "{proposal}. I have run the simulations, and they were fun.",
    "If it were up to me, {proposal}. It is up to you.",
)
NOT_YET = Lines(
    "sly",
    "One game at a time, {name}. I shall have a proposal when this one ends.",
    "I am still enjoying this one. Ask me at the result.",
)
INVITING = Lines(
    "glad",
    "More friends! In the room, 'invite' shows how to let them in.",
    "Try 'invite' in the room, {name}, and pass on what I show you. I shall find chairs.",
)
LEAVING = Lines(
    "sad",
    "If you must, {name}: leave, and I keep your points. Or just sit out, under 'more'.",
    "The door is marked 'leave', {name}. I shall pretend to be looking at a comet.",
)
MYSELF = Lines(
    "calm",
    "I am DY-73: navigator, retired by events.",
    "Mostly a rectangle, {name}, with a good heart somewhere near the fan.",
    "I am what happens when you turn left at the wrong nebula.",
)
FAIRNESS = Lines(
    "startled",
    "I never see the dice before you do, {name}. After a game, 'check' goes over my sums.",
    "Cheat? I have no sleeves. And everyone's computer helps to shake the dice.",
    "The dice come from all our secrets mixed. I could not bend them if I had thumbs.",
)
HEALTH = Lines(
    "glad",
    "All the better for company, {name}. My fan is hardly rattling.",
    "Warm, busy and among friends. Thank you for asking.",
    "Eleven of my twelve lights are green, and the other is just shy.",
)
JOKE = Lines(
    "sly",
    "I went to a restaurant on a moon once. Good food, and you know the rest.",
    "Two dice walk into a bar. One time in six, they order the same.",
    "I would tell you my joke about light speed, but you have already missed it.",
    "A black hole asked me for directions. I gave them. Neither of us has recovered.",
)
KINDNESS = Lines(
    "glad",
    "Oh, {name}. I have saved that in two places.",
    "That has gone straight to my warmest chip.",
    "You are kind, {name}. It is my favourite thing about carbon.",
)
HELLO = Lines(
    "glad",
    "Hello, {name}! I never get tired of that.",
    "{name}! Reading you loud and dear.",
    "Present, {name}. I am nearly always present.",
    "Hello! Ask me about home, the rules, or who leads.",
)
# A question about Earth is answered with a quotation. These are for when there is none to give.
EARTH = Lines(
    "calm",
    "That is all I can recite for now, {name}. The whole Guide is in the room, under 'more'.",
    "I must rest my facts, {name}. You can read them all in the room, under 'more'.",
    "The rest is best read, {name}. My Guide to Earth is in the room, under 'more'.",
)
EMPTY_GUIDE = Lines(
    "sad",
    "My Guide to Earth is blank, {name}. A game of Ask an Earthling would start it.",
    "So far I have 'round, probably'. Play Ask an Earthling, and teach me the rest.",
    "I know nothing about Earth yet, {name}. That is what Ask an Earthling is for.",
)
PUZZLED = Lines(
    "startled",
    "That went past my antenna, {name}. I am better on home, the rules, or who leads.",
    "I understood every word, and none of them together. Try me on the rules?",
    "On my world that means 'the soup is upstairs'. Did you want the scores?",
    "I shall think about that for a century, {name}. Meanwhile, ask me who leads.",
    "My phrase book has only home, the rules and the scores. But I liked the sound of it.",
    "Static, {name}, but lovely static. Ask me about home?",
    "I am nodding, {name}. It has got me through most of the galaxy.",
    "A fine remark. I have filed it under Later.",
)
# Put before an answer when all of a subject's answers have been used.
AGAIN = ("Once more: ", "Again, and gladly: ", "For the record: ", "As I may have said: ")

_ABOUT_EARTH = (
    r"(?<!on )earth|(life|things|like) on earth|about (earthlings|humans|people|us)"
    r"|guide(book)?(?! (me|us))|(?<!in )facts?|trivia|wisdom|quot(e|es|ation)"
    r"|learn(ed|t)|did you learn|taught|what do you (know|remember)\W*$"
    r"|(teach|tell) (me|us) (something|anything)(?! (about|funny))"
)
# The first pattern that matches gives the subject.
_SUBJECTS = (
    (FAIRNESS, r"cheat\w*|rigged|fair|unfair|fixed"),
    (POINTS, r"(how|what)\b.*\b(points?|scoring|leg)\b.*\b(work|is|mean)|scoring|what is a leg"),
    (INVITING, r"invit\w+"),
    (LEAVING, r"leave|leaving|quit|exit|bye|goodbye|good night|i('m| am) (going|off)|sit out"),
    (EARTH, _ABOUT_EARTH),
    (DISTANCE, r"how (many|long|far)|fuel|voyage|legs?"),
    (RULE, r"rules?|how (do|does|to) .*(play|work|win)|explain|help"),
    (LEADER, r"lead\w*|winning|losing|ahead|scores?|points?|standings|first|last"),
    (HOME, r"home\w*|planet|world|lost|from|mother|sun"),
    (NEXT, r"next|suggest\w*|propos\w+|what (shall|should) we|which game|favou?rite"),
    (HEALTH, r"how are you|you ok(ay)?|are you (well|all right|alright)"),
    (MYSELF, r"(who|what) are you|yourself"),
    (JOKE, r"jokes?|funny|laugh"),
    (KINDNESS, r"thanks?|thx|love|like you|well done|good (bot|job|game)|best"),
    (HELLO, r"^\W*$|hi|hello|hey|hiya|good (evening|morning)"),
)


def subject(text: str) -> Lines | None:
    """Return the answers that fit a line of chat, or None if it does not name DY-73."""
    words, named = _NAME.subn("", lookalike_key(text))
    if not named:
        return None
    for lines, pattern in _SUBJECTS:
        if re.search(rf"(?<!\w)({pattern})(?!\w)", words):
            return lines
    return PUZZLED


def refers_back(text: str) -> bool:
    """Whether the line says "this", "that" or "it", and so may mean the game just played."""
    return bool(re.search(r"\b(this|that|it)\b", lookalike_key(text)))


def game_in(text: str) -> str | None:
    """Return the game that is mentioned first, so that "liar's dice" is not taken for "dice"."""
    words = lookalike_key(text).replace("-", " ")
    mentions = [
        (words.index(phrase), -len(phrase), name)
        for name, game in GAMES.items()
        for phrase in (name.replace("-", " "), *game.nicknames)
        if phrase in words
    ]
    return min(mentions)[2] if mentions else None
