"""DY-73's answers in the party's chat, by subject."""

from dy73.speech import Lines

LEADER = Lines(
    "sly",
    "As it stands: {standings}.",
    "{standings}. I am completely neutral, {name}.",
    "The log says: {standings}.",
    "Since you ask, {name}: {standings}.",
    "{standings}. But it is not over until the final.",
)
LEADER_HIDDEN = Lines(
    "sly",
    "It is too dark to see, {name}. All will be revealed on the podium.",
    "I know, and I am not telling until the podium.",
)
NO_LEADER = Lines(
    "calm",
    "Nobody has a point yet, {name}. It is the most harmonious we shall ever be.",
    "All square, at nothing. Enjoy it while it lasts.",
    "No points so far in this leg. So, in a sense, you.",
)
POINTS = Lines(
    "calm",
    "A point for everyone you beat. Five games make a leg, and the fifth counts {times}.{twist}",
    "Beat somebody, get a point. The fifth game counts {times}, and ends the leg.{twist}",
    "Each game gives a point for each player below you. After five, a crown.{twist}",
)
TWIST = Lines("sly", "Here is this leg's twist.{twist}", "I am glad you asked, {name}.{twist}")
NO_TWIST = Lines(
    "sly",
    "This leg has no twist, {name}. I am saving them up.",
    "No twist yet. Wait until the next stop.",
)
ERRAND = Lines(
    "calm",
    "{errand} So far: {done}. Try {games_for_errand}.",
    "{errand} You are up to {done}. It counts in {games_for_errand}.",
)
ERRAND_DONE = Lines(
    "glad",
    "The errand is done, {name}! We fly on when the leg ends.",
    "All done, thanks to you. Now there is only the crown to settle.",
)
BACKING = Lines(
    "sly",
    "With no seat, or once you are out, back a player. If they win, you get a point.",
    "Watchers can back one player in the first half of a game. A winner pays one point.",
)
CROWN = Lines(
    "glad",
    "{champion} won the last leg, and wears the crown until this one ends.",
    "The crown is with {champion}, who won the last leg.",
)
MY_CROWN = Lines("sly", "I won the last leg, {name}. It sits nicely on the antenna.")
NO_CROWN = Lines(
    "calm",
    "Nobody wears the crown yet, {name}. Win this leg, and it is yours.",
    "The crown is still in its box. It goes to whoever wins this leg.",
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
    "Games left in this leg: {games}. Stops left to home: {stops}. I check hourly.",
    "Each errand gets us one stop, {name}. Games left in this leg: {games}. Stops to go: {stops}.",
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
