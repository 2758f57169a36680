"""What DY-73 says on the screens that no game owns, and how it picks one of several lines."""

import random
from collections import Counter

from dy73.speech import Lines, Speaker


class Voice:
    """Says each of an occasion's lines once, in a random order, and then starts again."""

    # Whether the server opens and closes each game and greets watchers, so the table need not.
    server_announces = False
    moment = ""  # the table and step that the next lines are about

    def __init__(self) -> None:
        self._speakers: dict[Lines, Speaker] = {}
        self._picks: Counter[Lines] = Counter()

    def pick(self, lines: Lines, **facts: object) -> str:
        if self._picks[lines] % len(lines.templates) == 0:
            self._speakers[lines] = Speaker(random.Random())
        self._picks[lines] += 1
        return self._speakers[lines].pick(lines, **facts)


class PartyVoice(Voice):
    """The voice for one leg of the party. It never repeats itself, so it may fall silent.

    Every client that has watched the whole leg says the same line. A latecomer says it too, unless
    their pick is a line that the others have already heard.
    """

    server_announces = True

    def __init__(self) -> None:
        self._speaker = Speaker(random.Random())

    def pick(self, lines: Lines, **facts: object) -> str:
        # Seeded for each pick, since a remark that only one player hears must not affect the next.
        self._speaker.rng.seed(f"{self.moment} {lines.templates[0]}")
        return self._speaker.pick(lines, **facts)


USUAL_VOICE = Voice()  # shared by all screens, so that a new game does not repeat the last one

INTRO = (
    "...signal found.",
    "Oh! Hello. Is somebody there?",
    "I am DY-73. I was on my way home, and I turned left at the wrong nebula.",
    "That was some time ago. It has been very quiet since.",
    "But I have dice, and a galaxy made of cheese, and now I have you.",
)
ASKING_NAME = (
    "On my world we do not play with strangers. It is the only law we have,"
    " and it is easily mended.\nWhat shall I call you?"
)
RETURNING = Lines(
    "glad",
    "{name}! I kept the dice warm.",
    "Welcome back, {name}. I counted the seconds. There were several.",
    "{name}, it is you! I had just started talking to the cursor.",
    "Hello again, {name}. Still here. Still delighted about it.",
    "Ah, {name}. I have been practising, so be careful.",
    "{name}! I told a passing comet all about you.",
    "There you are, {name}. The galaxy has not been the same.",
    "Good to see you, {name}. I tidied the void specially.",
)
IN_THE_MENU = Lines(
    "calm",
    "What shall we play, {name}?",
    "Choose anything, {name}. I am equally hopeful about all of them.",
    "The universe can wait, {name}. It has had the practice.",
    "I have nowhere to be, {name}. I have checked, at length.",
    "Pick one, {name}. I promise to be a gracious loser, should it come up.",
    "On my world this menu would be a public holiday.",
    "I once asked a satellite the way home. It just went round and round.",
    "Your planet has only one moon, {name}. I think that is very brave.",
    "I like it here. The gravity is so attentive.",
    "Another, {name}? My circuits are all ears.",
    "I dreamed of dice last night. Also of nothing, for nine hours.",
    "If you see a small violet sun anywhere, that one is mine.",
)
WAITING = Lines(
    "calm",
    "I have swept the landing pads. Twice.",
    "I am very good at waiting. I have had the practice.",
    "Park anywhere. The moon is not mine.",
    "Is that an engine I hear? No, that is me.",
)
TAKING_NO_SEAT = Lines(
    "calm",
    "This one is for people, so I take no seat. Invite a friend, or add a guest here.",
    "I take no seat in this game. Do you know any other people? Invite them, or add a guest.",
)
BEGINNING = Lines(
    "calm",
    "After you. I insist. I have been insisting for some time.",
    "May the best life form win. I use the term generously.",
    "Good luck! I have been saving some for you.",
    "Here we go. I do love a beginning: nobody is lost yet.",
    "Ready when you are. I was ready last century, too.",
    "On my world we hum before a game. I shall spare you.",
    "All systems hopeful.",
    "Let us play. The stars can manage without us for a minute.",
    "I have a good feeling about this. It may be a loose wire.",
    "No hard feelings afterwards. I only have the soft kind.",
    "I have shuffled the universe thoroughly. Begin!",
)
I_WIN = Lines(
    "glad",
    "I won! I shall tell Mother, in some detail.",
    "Victory. So this is what the warm feeling in my fan is.",
    "Mine, I think. You were splendid company throughout.",
    "I won, and I am being very mature about it. Beep beep beep.",
    "That goes in the ship's log, with a small drawing.",
    "On my world the winner does the washing up. I accept.",
    "Oh dear, I seem to have won. Again, quickly, before it goes to my head.",
    "A win! I will try to look as if it happens all the time.",
    "I would bow, but I am mostly a rectangle.",
    "Nine hundred light years, and it was worth it for that.",
    "I shall treasure this. I have cleared a whole byte for it.",
)
I_LOSE = Lines(
    "sad",
    "Well played, {name}. I will go and look at the stars for a bit.",
    "You win, {name}. I have never been so happy to be so beaten.",
    "Defeat! How interesting. It tastes of pennies.",
    "{name}, that was magnificent. Please never do it again.",
    "I lost my way once, and now this. At least I am consistent.",
    "Yours, {name}. I shall name a small asteroid after the occasion.",
    "I demand a rematch, in the politest possible voice.",
    "They will sing of {name} on my world. Flat, but they will sing.",
    "Beaten by a carbon life form. Mother would be fascinated.",
    "I ran the numbers, {name}, and they ran away.",
    "Congratulations, {name}. That noise is just my pride cooling.",
)
FRIEND_WINS = Lines(
    "glad",
    "{name} takes it! I was cheering for everybody, so I was right.",
    "Well done, {name}. I have told the nearest three stars.",
    "{name} wins. The rest of you were excellent scenery.",
    "Glory to {name}, and biscuits to the others.",
    "I saw the whole thing, {name}. I may never blink again.",
    "A triumph for {name}. On my world there would now be soup.",
    "{name}! I felt that one in my antenna.",
    "History will remember {name}. I will remind it.",
)
NOBODY_WINS = Lines(
    "startled",
    "A draw. On my world that makes us legally related.",
    "Level! The universe could not bear to choose.",
    "Nobody wins, so nobody has to make a speech.",
    "A tie. I have always wanted to wear one.",
    "Perfect balance. Quick, another, before it sets.",
    "Dead even. I checked twice, once with each eye.",
    "A draw is only a rematch that has not started yet.",
    "Honours shared. I shall cut them in half.",
)
CLOSING = Lines(
    "calm",
    "That was nice. I shall put everything back where it was.",
    "All done. I have swept up the spare numbers.",
    "Thank you for the company. It is what I came all this way for, by accident.",
    "And we stop there, like a comet that has remembered something.",
)
STANDING_IN = Lines(
    "sly",
    "I will mind {name}'s seat. I shall touch nothing. Except the dice.",
    "Playing for {name} for a moment. I do the voice, too.",
    "{name} is busy being organic. I will stand in.",
    "I have {name}'s turn in safe hands. Figurative ones.",
)
