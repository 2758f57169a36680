"""DY-73 understands each subject however people are likely to put it."""

import pytest

from dy73_server.party import answers
from dy73_server.party.subjects import subject

WORDINGS = {
    "NEXT": "what should I play|what next|what shall we play|which game should we pick"
    "|any suggestions|what do you recommend|pick a game|what do you want to play|what's next"
    "|what to play now|what's the next game",
    "LEADER": "who leads|who's winning|whos winning|who’s in the lead|what's the score|who is ahead"
    "|how am I doing|how many points do I have|am I last|who is on top|show the standings",
    "RULE": "what are the rules|how do I play snake|how does this work|how is bingo played|help"
    "|what am I supposed to do|I don't get it|what is Cheese Mine|what are the keys"
    "|what's the point of this|teach me Liar's Dice|how do you win",
    "POINTS": "how do points work|what is a leg|what's a leg|explain the scoring|how do I score"
    "|how do you get points|how are points counted|what are points for",
    "TWIST": "what's the twist|is there a special rule|what is different about this leg"
    "|explain the twist|how does the bounty work",
    "ERRAND": "what's the errand|what is our mission|how is the errand going|what do we need to do"
    "|what do you need|how many more for the errand",
    "BACKING": "how does backing work|how do I back someone|can I bet|what do backers get",
    "CROWN": "who has the crown|who won last time|who won the last leg|who is the champion"
    "|what happened last week",
    "DISTANCE": "how many games left|how far is home|are we there yet|where are we"
    "|how much longer|what is the next stop",
    "HOME": "where is home|where are you from|tell me about your planet|where do you live"
    "|do you have a family",
    "EARTH": "tell me about Earth|read us the Guide|what have you learned|give me a fact",
    "INVITING": "how do I invite a friend|how can my friends join|can I bring a friend",
    "LEAVING": "how do I leave|I am going home|I'm off|bye|how do I quit",
    "MYSELF": "who are you|what's your name|are you a robot|tell us about yourself",
    "FAIRNESS": "you are cheating|is this rigged|are the dice fair|are these dice loaded",
    "HEALTH": "how are you|how's it going|are you ok|how are you feeling",
    "JOKE": "tell us a joke|say something funny|make me laugh",
    "KINDNESS": "thanks|thank you|I love you|well done",
    "HELLO": "|hi|hello there|good evening",
    "PUZZLED": "{name} %s the soup|purple",
}


@pytest.mark.parametrize("name", WORDINGS)
@pytest.mark.parametrize("frame", ["DY-73, {}?", "{} dy73", "dy {}", "{} DY 73?"])
def test_each_subject_is_understood_in_several_wordings(name, frame):
    wordings = WORDINGS[name].split("|")
    missed = [
        each for each in wordings if subject(frame.format(each)) is not getattr(answers, name)
    ]
    assert missed == []


@pytest.mark.parametrize("line", ["who leads?", "everybody ready, Andy?"])
def test_a_line_that_does_not_name_dy73_is_not_for_it(line):
    assert subject(line) is None
