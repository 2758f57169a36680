"""Finds the subject of a line of chat by its keywords, so that DY-73 can answer it."""

import re

from dy73.speech import Lines
from dy73.text import lookalike_key
from dy73_server.games.catalogue import GAMES
from dy73_server.party import answers

_NAME = re.compile(r"\bdy([- ]?73)?\b")
_APOSTROPHES = re.compile("['’]")  # removed, as people type "who's", "who’s" and "whos"

_ABOUT_EARTH = (
    r"(?<!on )earth|(life|things|like) on earth|about (earthlings|humans|people|us)"
    r"|guide(book)?(?! (me|us))|(?<!in )facts?|trivia|wisdom|quot(e|es|ation)"
    r"|learn(ed|t)|did you learn|taught|what do you (know|remember)\W*$"
    r"|(teach|tell) (me|us) (something|anything)(?! (about|funny))"
)
_ABOUT_POINTS = (
    r"how\b.*\b(points?|scores?|legs?)\b.*\b(works?|counted|given|awarded)|scoring"
    r"|how (do|does|can) \w+ (score|(get|earn|win) (a |more )?points?)|whats? (is )?a leg"
    r"|what (are|do) (the )?points (for|mean)|explain (the )?(points|scores?)"
)
_ABOUT_THE_NEXT_GAME = (
    r"(?<!the )next(?! (stop|leg))|the next (game|one)|suggest\w*|propos\w+|recommend\w*|favou?rite"
    r"|(what|which)\b.*\b(shall|should|can|could|to|want|wanna|fancy)\b.*\b(play|pick|vote|choose)"
    r"|what (shall|should) we|(which|what) game (now|do)"
    r"|(pick|choose) (a game|one|for us|something)|what now|now what|any ideas?"
)
_ABOUT_A_GAME = (
    r"rules?|instructions|controls|keys|explain|help|how\b.*\b(play|played|work|works|win)"
    r"|what (do|am|are) (i|we) (do|doing|meant|supposed)|(aim|goal|point) of|teach (me|us)"
    r"|(dont|do not) (get|understand)|confused"
)
_ABOUT_THE_LEADER = (
    r"lead\w*|winning|losing|ahead|behind|on top|scores?|scoreboard|points?|standings|rank\w*"
    r"|first|last|how (am i|are we) doing|(what|which) (place|position)|doing (best|well)"
)
# The first pattern that matches gives the subject.
_SUBJECTS = (
    (answers.FAIRNESS, r"cheat\w*|rigg\w+|fair|unfair|fixed|loaded|random|honest|biased"),
    (answers.TWIST, r"twists?|special rules?|bounty|(different|special|new) (about|in) this leg"),
    (answers.ERRAND, r"errands?|mission|tasks?|quest|what do (you|we) need"),
    (
        answers.BACKING,
        r"backing|backers?|(i|to|we) (back|bet)|back (a|someone|somebody)|bet(s|ting)",
    ),
    (answers.CROWN, r"crown\w*|champion|who won|last (time|leg|night|week)|previous (leg|winner)"),
    (answers.POINTS, _ABOUT_POINTS),
    (
        answers.INVITING,
        r"invit\w+|(friends?|others|people|someone) (to )?join|(add|bring) (a|my) friend",
    ),
    (
        answers.LEAVING,
        r"leave|leaving|quit|exit|bye|goodbye|good night|(im|i am) (going|off)|sit out",
    ),
    (answers.EARTH, _ABOUT_EARTH),
    (answers.LEADER, r"how many points"),
    (answers.DISTANCE, r"how (many|long|far|much)|fuel|voyage|legs?|stops?|there yet|where are we"),
    (answers.NEXT, _ABOUT_THE_NEXT_GAME),
    (answers.RULE, _ABOUT_A_GAME),
    (answers.LEADER, _ABOUT_THE_LEADER),
    (answers.HOME, r"home\w*|planet|world|lost|from|mother|family|sun|where do you live"),
    (
        answers.HEALTH,
        r"how (are|r) (you|u)|hows it going|you (feeling|ok|okay|well|all right|alright)",
    ),
    (answers.MYSELF, r"(who|what) (are|r) (you|u)|yourself|your name|are you an? \w+"),
    (answers.JOKE, r"jokes?|funny|laugh|puns?"),
    (answers.KINDNESS, r"thanks?|thx|cheers|love|like you|well done|good (bot|job|game)|best"),
    (answers.HELLO, r"^\W*$|hi|hello|hey|hiya|good (evening|morning|afternoon)"),
)


def subject(text: str) -> Lines | None:
    """Return the answers that fit a line of chat, or None if it does not name DY-73."""
    words, named = _NAME.subn("", lookalike_key(text))
    if not named:
        return None
    words = _APOSTROPHES.sub("", words)
    for lines, pattern in _SUBJECTS:
        if re.search(rf"(?<!\w)({pattern})(?!\w)", words):
            return lines
    return answers.RULE if game_in(text) else answers.PUZZLED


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
