"""The text of Ask an Earthling: its rules, how results are worded, and DY-73's remarks."""

from dy73.games.earthling import MAX_ANSWER, ROUNDS
from dy73.speech import Lines
from dy73_client.ui.kit.text import counted

BLURB = "DY-73 has questions about Earth. Write the funniest answer, and it will believe you."
_RULES = f"""
DY-73 is writing a Guide to Earth, and has understood very little. It asks a question, and \
everyone writes an answer in secret, of up to {MAX_ANSWER} characters, or passes. If time runs \
out, whatever you have typed is sent.

The answers are shown with no names, and with DY-73's own guess among them. Vote for your \
favourite, but not your own. A vote is a point for the author, or two in the last of the {ROUNDS} \
rounds. People who write the same answer each get all of its points.

The winning answer goes into the Guide, and DY-73 believes it. In a tie, a person's answer beats \
DY-73's, and the dice choose between people's.

{{controls}}

{{sharing}}
"""
RULES = _RULES.format(
    controls="""\
  Enter          send your answer     Arrows, Enter   vote
  Enter twice    pass                 Up              who wrote what
  Esc            clear the line       Tab             chat as you write""",
    sharing="At a shared keyboard, you write and vote in turn. Space starts your turn.",
)
TOUCH_RULES = _RULES.format(
    controls='To answer, tap "write". To vote, tap an answer and then the big button.',
    sharing='If you pass one phone round, you write and vote in turn. Tap "my turn" to start.',
)
WHO_WROTE_WHAT = "who wrote what"
CUT_SHORT = f"Time was up, so I sent the first {MAX_ANSWER} characters."
SENT_FOR_YOU = "Time was up, so I sent what you had typed."
VOTES_ARE_IN = "Votes are in!"
WINNER_IS = "The winner is…"
TIE_WITH_GUESS = "A tie! I shall trust the Earthling…"
TIE_FOR_THE_DICE = "A tie! The dice choose…"
BLANK_PAGE = "Nobody voted, so this page stays blank."


def votes(count: int) -> str:
    return counted(count, "vote") if count else "no votes"


def round_title(number: int) -> str:
    return "Last question: double points!" if number == ROUNDS else f"Question {number} of {ROUNDS}"


OPENING = Lines(
    "glad",
    "Welcome, experts! I have been studying Earth for days, and I have some questions.",
    "My Guide to Earth is nearly finished. It lacks only the facts.",
    "Please answer truthfully. I have no way at all of checking.",
    "Real Earthlings! I have only ever seen you in diagrams.",
    "Whatever you tell me goes into the Guide, in ink. No pressure.",
    "I have put on the bow tie. I am told that it makes things true.",
    "Four questions, and then I shall understand your planet completely.",
    "Millions will read this Guide. Well, Mother will.",
    "I shall slip in a guess of my own. You will never spot it. I am very human.",
    "Good evening, Earth! Or morning. You do keep turning round.",
    "There are no wrong answers. I looked, and I could not tell.",
)
VOTING = Lines(
    "sly",
    "So many facts! One of them is mine. Act natural.",
    "They cannot all be true. Or can they? What a planet.",
    "I have shuffled them, and wiped off the fingerprints.",
    "Choose with your heart. I understand that you have one each.",
    "All of these seem plausible to me.",
    "The experts disagree. How thrilling. This must be science.",
    "One of these was written by a very handsome robot.",
    "Read carefully. Schoolchildren on my world will have to learn this.",
    "I have no favourite. I am merely humming near one of them.",
    "Oh, these are good. I understand almost none of them.",
    "Vote for the truest. Failing that, the one that made you snort.",
    "And to think that I nearly asked a library.",
    "Peer review! Go on, peer.",
    "I shall look at the ceiling, so as not to give mine away.",
)
ALL_PASSED = Lines(
    "startled",
    "Nobody knows? Then there is one anonymous answer, which could be anyone's.",
    "Only one answer. I wonder who wrote it. What a mystery.",
    "Even the experts are stumped. I feel so much better.",
    "A silence. Is it one of your famous awkward ones?",
)
MINE_IGNORED = Lines(
    "sad",
    "That was mine. I had been so sure.",
    "Mine. I read it on the back of a meteor.",
    "Who wrote that rubbish? Oh. I did.",
    "That one was me. Please stop looking at my antenna.",
    "Mine, I am afraid. It rhymes in my language.",
    "No votes. I shall tell Mother that it was close.",
    "That was me. Is it warm in here, or is my fan broken?",
    "Mine. Eleven years of research, that was.",
    "I wrote that. I was young. It was a minute ago.",
    "Mine. What gave me away? Was it all of the words?",
    "Ah. I shall have to redo chapter six.",
    "That was a test, and you all passed. Moving on.",
    "Mine. I had already had it printed on a mug.",
    "It was me. I may have had the telescope the wrong way round.",
)
MINE_LIKED = Lines(
    "glad",
    "That was mine! {name}, you believed me!",
    "It was me all along! Thank you, {name}. I shall not forget this.",
    "Mine! I passed for a mammal!",
    "{name} voted for a robot. I am telling everyone.",
    "Surprise! {name}, are you quite sure that you are from Earth?",
    "That was me! I made it up, and {name} liked it!",
    "Mine! {name} and I understand each other.",
    "Fooled you, {name}. Sorry. No, I am delighted.",
    "It was I! Somebody frame that vote.",
    "Mine! {name}, there is a spare room on my planet.",
)
MINE_WINS = Lines(
    "glad",
    "MINE! I won! I know more about Earth than Earth does!",
    "It was me! I should like to thank my antenna.",
    "I was RIGHT? I was right! Nobody touch anything!",
    "Mine! I shall cite myself. I have always wanted to.",
    "I won! Does this make me an Earthling? Do I get knees?",
    "Me! It was me! Mother, are you receiving this?",
    "The leading authority on Earth turns out to be me. I am as shocked as you.",
    "Mine! Excuse me while I do a small lap of the galaxy.",
    "I won! I shall be unbearable for nine hundred years.",
    "That was my guess! I am going to need a bigger bow tie.",
)
SAME_AS_MINE = Lines(
    "startled",
    "{name}, that is just what I guessed! Are we related?",
    "I wrote that too! {name}, blink twice if you are a robot.",
    "Snap, {name}! One of us should be worried.",
    "My guess exactly. {name}, which factory are you from?",
    "{name} thinks just as I do. I am so sorry, {name}.",
)
SHARED = Lines(
    "startled",
    "The same answer, in secret! So you do have a hive mind.",
    "More than one source. That makes it science.",
    "Word for word! Do you take turns with the brain?",
    "Great minds think alike. So, it seems, do these.",
    "Identical! I shall add telepathy to the chapter on ears.",
    "You match! On my world you would have to share a locker.",
)
LEARNED = Lines(
    "glad",
    "Of course! It all makes sense. Thank you, {name}.",
    "In it goes, {name}. In ink.",
    "I shall tell everyone that I meet, {name}, and give them your name.",
    "So that is why! {name}, I have been doing it all wrong.",
    "Fascinating. And to think that the encyclopedia left it out.",
    "Thank you, {name}. I shall try this at the first opportunity.",
    "I suspected as much, {name}, but I did not like to say.",
    "What a planet. {name}, you are all so brave.",
    "This will be on the exam. Well done, {name}.",
    "Noted, {name}. I have deleted some mathematics to make room.",
    "{name}, you explain things so much better than the facts do.",
    "That answers one question and raises forty. Thank you, {name}.",
    "I shall radio this home at once. They will want to turn the fleet round.",
    "Professor {name}, everybody!",
    "It is in the Guide, so it is true. That is how books work.",
    "Beautiful, {name}. I shall have it embroidered.",
)
LANDSLIDE = Lines(
    "startled",
    "Everyone agrees with {name}! It must be a law of nature.",
    "A landslide, {name}! I shall underline it twice.",
    "Every vote that it could get! {name}, you may have a whole page.",
    "So everybody knew this but me. Thank you, {name}.",
    "Unanimous! {name}, I am naming the chapter after you.",
    "Not one doubter, {name}. Even gravity has a few.",
)
TIED = Lines(
    "sly",
    "By a whisker, {name}. I must find out whose.",
    "A tie, but there is room on the page for only one truth. Yours, {name}.",
    "So close! {name} is right, and the rest is folklore.",
    "{name}, by luck. I gather that most history is written this way.",
    "The experts were divided, so I have gone with {name}.",
    "It could have gone either way, {name}, and it is a fact for ever.",
    "{name} gets the page. The points, I am glad to say, are fair.",
)
NO_VOTES = Lines(
    "sad",
    "No votes at all. I shall draw a duck there instead.",
    "Nobody voted. Some things, I suppose, are not for robots to know.",
    'I shall put "Earth declined to comment".',
    "A blank page. Readers may use it for pressing flowers.",
    "Not one vote. Have you all gone into hibernation?",
)
