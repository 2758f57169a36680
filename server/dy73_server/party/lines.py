"""What DY-73 says to the party between games. A line states only facts that it is given.

The same line goes to terminals and phones, so none names a key.
"""

from dy73.speech import Lines

FIRST_VISIT = Lines(
    "glad",
    "{name}! We have not played before. I already like you.",
    "Welcome aboard, {name}. Mind the cable. It is me.",
    "A new face! Hello, {name}. I shall need a bigger map.",
    "Hello, {name}. Five games make a leg, and I have a podium.",
    "{name}, is it? I have written it on the inside of my head.",
    "Come in, {name}. The vacuum stays outside, please.",
    "{name}! Sit anywhere. It is all the same rock.",
    "Oh, good: {name}. I did not know I was waiting for you.",
    "Welcome, {name}. I am a poor navigator, but a fine host.",
    "{name} has landed, and hardly anything fell off.",
    "Hello, {name}. On my world we would now swap hats.",
    "One {name}, in good condition. Welcome!",
)
BACK = Lines(
    "glad",
    "{name}! I kept your place warm with my fan.",
    "There you are, {name}. The room was the wrong shape.",
    "Welcome back, {name}. I have not moved. Much.",
    "{name} again! My favourite kind of news.",
    "Hello, {name}. I recognised your engine.",
    "{name} is aboard. I feel lighter, which is bad physics.",
    "Ah, {name}. I was just thinking about everyone, you included.",
    "{name}! Wipe your fins and come in.",
    "Good to see you, {name}. I have dusted the dice.",
    "And here is {name}. Now it is a proper expedition.",
)
LONG_AWAY = Lines(
    "glad",
    "{name}! It is {days} days since your last party. I counted each twice.",
    "{days} days since you flew with us, {name}! I have been chatting to a rock.",
    "{name} rejoins the crew, after {days} days! You have not aged a light year.",
    "Your seat has been empty for {days} days, {name}. I left a lamp on.",
    "{days} days without a party, {name}. Were you lost? I can relate.",
    "{name}! {days} days away from the party. I did not mope. I orbited.",
)
LATECOMER = Lines(
    "glad",
    "Hello, {name}! Watch this one with me, and join the next.",
    "{name}! We are in the middle of one. The next is yours too.",
    "Come in, {name}. Heckle now, play next.",
    "Welcome, {name}. Study their weaknesses until the next game.",
    "{name} has docked. I shall deal you in when this one ends.",
    "Just in time for the end of this one, {name}. Or the middle.",
)
GOODBYE = Lines(
    "sad",
    "Goodbye, {name}. Turn right at the nebula. Trust me.",
    "Safe home, {name}. Mind the nebula.",
    "{name} is off. I shall wave until my arm overheats.",
    "Good night, {name}. I shall leave the landing lights on.",
    "Farewell, {name}. The room is already slightly worse.",
    "Off you go, {name}. Come back before the stars do anything.",
    "Until next time, {name}. I am very good at until.",
    "Thank you for the company, {name}. I have kept a copy.",
    "Mind the step, {name}. It is about nine hundred light years.",
    "Bye, {name}. I am not leaking. That is condensation.",
)

OPENING = Lines(
    "calm",
    "{game}! Seat belts are on the left, in my imagination.",
    "{game} it is. Luck is in the tin. Take some and pass it on.",
    "The votes say {game}, and I never argue with arithmetic.",
    "{game}. Please keep your limbs inside the screen.",
    "Here comes {game}, with its shoes shined.",
    "{game}! I have put a sign on the universe: back soon.",
    "{game}. May the least surprised life form win.",
    "Places, please, for {game}.",
    "{game}, fresh from the hold. Do try not to explode.",
    "And so to {game}. I am quietly fizzing.",
)
INTERVAL = Lines(
    "calm",
    "Roll what you like, for no points. Real games are back in the room.",
    "An interval, with dice. When you want a game, go to the room and vote.",
    "The dice are out, and nothing counts. When glory calls, vote in the room.",
    "No score at this table, only arithmetic. A vote in the room moves us on.",
)
FINAL = Lines(
    "startled",
    "The final is {game}, and it counts {times}. I can hardly compute.",
    "{game}, and every point counts {times}. No pressure. It is space.",
    "Last of the leg: {game}, which counts {times}. Hold on to something.",
)
NO_ROOM = Lines(
    "calm",
    "{game} has no room for {names}, who will get the average score.",
    "No seat for {names} in {game}. The average score, and the best view.",
    "{names} shall watch {game} with me, for the average score.",
    "{game} cannot fit {names} in. The average score will have to do.",
    "For {names}, a rest during {game}, and the average score.",
    "I ran out of chairs for {game}. {names} shall have the average score.",
)
NO_SCORE = Lines(
    "calm",
    "No points for that one.",
    "That one was just for us. It does not count.",
    "I shall leave that out of the log.",
    "Nothing on the scoreboard, but I enjoyed it.",
    "We stop there, with no points changing hands.",
)

WIN = Lines(
    "glad",
    "{name} takes it! My dials are all applauding.",
    "Well played, {name}. That goes on the fridge.",
    "{name} wins, and makes it look deliberate.",
    "One to {name}. The rest of you were very near.",
    "A win for {name}! I have let off a small firework.",
    "{name}! I would shake your hand, if I had the part.",
    "That is {name}'s. Wear it lightly.",
)
MY_WIN = Lines(
    "sly",
    "I won! It is poor hosting, I know.",
    "That one is mine. Do have another biscuit.",
    "I have won at my own party. How awkward, and lovely.",
    "Me! I checked twice, hoping it was one of you.",
    "A win for me. I shall be unbearable for one second.",
)
SHARED_WIN = Lines(
    "startled",
    "A shared win! I shall cut the glory in pieces.",
    "More than one winner. I am out of trumpets.",
    "That win is shared. How very well brought up.",
    "One win, shared out. On my world that is a wedding.",
)
DRAW = Lines(
    "startled",
    "A draw. I shall put the trophy back in its sock.",
    "Level at the top! There is room, if you breathe in.",
    "No winner. The confetti will keep.",
    "A tie! Somebody has been copying.",
    "Neck and neck, and I do not even have one.",
)
FIRST_WIN = Lines(
    "glad",
    "That is {name}'s first win here! I shall frame it.",
    "A first win for {name}. May it have many children.",
    "{name} had never won here before. Look at that face.",
    "First win, {name}! I remember mine. It is in a jar.",
)
STREAK = Lines(
    "startled",
    "That is {n} wins in a row for {name}. Is it a diet?",
    "{name} again! {n} running, and not out of breath.",
    "{n} straight wins for {name}. Somebody do something.",
    "{name} has won {n} in a row. I checked for magnets.",
)
MY_STREAK = Lines(
    "sly",
    "That is {n} wins in a row for me. I am so sorry.",
    "I have won {n} running. It must be the altitude.",
    "{n} straight wins. I did warn you I was a computer.",
)
DROUGHT_OVER = Lines(
    "glad",
    "{name} wins, after {n} games of character building!",
    "At last, {name}! That ends {n} games without a win.",
    "{n} games in the desert, and {name} finds the tap.",
)
DROUGHT = Lines(
    "sly",
    "{name} has not won in {n} games. I sense a comeback.",
    "That is {n} games without a win for {name}. It is brewing.",
    "{n} games, {name}, and no win. I admire the restraint.",
)
RIVALS = Lines(
    "sly",
    "{name} against {rival} now stands at {wins} to {losses}.",
    "{name} {wins}, {rival} {losses}, in all their games. I keep count.",
    "The great feud: {name} {wins}, {rival} {losses}.",
)
MY_RIVAL = Lines(
    "sad",
    "{name} against me now stands at {wins} to {losses}.",
    "That makes it {wins} to you, {name}, and {losses} to me.",
    "{wins} for {name} and {losses} for me, in all. Not that I count.",
)
STANDINGS = Lines(
    "startled",
    "One game left, and it counts {times}! {standings}.",
    "{standings}. The last game counts {times}!",
    "Before the final, which counts {times}: {standings}.",
)
LEG_WON = Lines(
    "glad",
    "The leg goes to {name}, who may sit in the front!",
    "{name} wins the leg! I am naming a crater as we speak.",
    "Five games, and {name} on top. Fetch the small crown.",
)
MY_LEG = Lines(
    "sly",
    "I seem to have won the leg. I shall share the crown.",
    "The leg is mine! Do not worry, you are all still coming.",
)
LEG_ROLLED = Lines(
    "startled",
    "Level at the top, so I asked the dice. They said {name}.",
    "{name} takes the crown by one roll. It only fits one head.",
    "A dead heat, and then a live die. The leg is {name}'s!",
)
ERRAND_DONE = Lines(
    "glad",
    "And that completes the errand! We fly on after this leg.",
    "The errand is done! I have ticked it twice.",
    "That finishes my errand. You are the best crew I have had.",
)
UNDER_THE_CUP = Lines(
    "sly",
    "I lift the cup, and that game counted triple!",
    "Surprise: that was the one under the cup. Triple points!",
)
MOVING_ON = Lines(
    "glad",
    "The errand is done, so off we go. Hold on to your hats.",
    "And with the errand done, we fly on!",
    "Errand complete. I can feel the engine smiling.",
)
STAYING = Lines(
    "calm",
    "The errand is {n} short, so we stay for another leg. I like it here.",
    "Only {n} to go on the errand. I have kept all that you did.",
    "We are {n} short. After three hundred years, one more leg is nothing.",
)

# An answer can have any grammar, so it always stands alone in quotation marks, and brings its own
# full stop. A name may be several names.
QUOTING = Lines(
    "glad",
    "{question} As {name} taught me: {answer}",
    "{question} Thanks to {name}, I can tell you: {answer}",
    "{question} {answer} Source: {name}.",
    "{question} {answer} {name} said so, so it is true.",
    "{question} {answer} I have that from {name}, in writing.",
    "From my Guide, by {name}: {question} {answer}",
    "{question} Science, by which I mean {name}, says: {answer}",
    "{question} {answer} {name} told me, and I have told Mother.",
    "{question} I was stuck until {name} said: {answer}",
    "{question} {answer} Our schools shall teach it, as {name} taught me.",
)
QUOTING_AN_ARRIVAL = Lines(
    "glad",
    "I often think of what {name} taught me. {question} {answer}",
    "An expert is among us! {question} As {name} taught me: {answer}",
    "{question} {answer} I have lived by that since {name} told me.",
    "I have been quoting {name} to passing ships. {question} {answer}",
    "{question} {answer} Thank you again, {name}. It has been so useful.",
)
QUOTING_MYSELF = Lines(
    "sly",
    "{question} {answer} I worked that out myself.",
    "{question} {answer} My own discovery, and Earth agreed.",
    "{question} {answer} Source: me.",
)

PROPOSALS = (
    "I propose {game}.",
    "{game} next?",
    "May I suggest {game}?",
    "My circuits say {game}.",
    "How about {game}?",
    "I vote for {game}. If I had a vote.",
    "Shall we try {game}?",
    "The stars spell {game}.",
)
