"""The dice table in words: its crib, its rules, and DY-73's remarks."""

from dy73_client.ui.session.voice import Remarks

CRIB = (  # a small window shows the first seven
    ("2d6+3  d%  4dF", "dice"),
    ("d20adv  dis", "advantage"),
    ("4d6kh3  dl1", "keep, drop"),
    ("d6!  d6!o  d6!p", "explode"),
    ("6d6>5", "count 5 or more"),
    ("d20 vs DY-73", "against me"),
    ("d20+5 / d8+2", "attack"),
    ("d20+3 vs d20", "opposed"),
    ("2d6ro<2  r1", "reroll"),
    ("6x 3d6", "repeat"),
    ("d8[fire] # why", "words"),
    ("(1) is dropped", "★ crit"),
)
# The marks of a die that does not count, of one that did badly, and of one that did well.
SET_ASIDE = {"dropped", "rerolled"}
BAD = {"fumble", "failure"}
GOOD = {"critical", "exploded", "success"}
SIGNS = {"rerolled": "r", "exploded": "!", "critical": "★", "success": "√", "failure": "×"}
RULES = """
Type a roll and press Enter. The server rolls, and everyone sees every die.

  2d6 + 3   floor(3d4 * 1.5)   dice and exact arithmetic
  d20adv   d20dis2             roll again; keep the best, or the worst
  4d6kh3   kl1   dh1   dl1     keep or drop the highest or lowest
  d6!   !o   !p   !!   !>5     explode: always, once, less 1, sum, on 5+
  6d10>=8   6d6>5f1            count dice of at least; f1 takes off ones
  d6r1   2d6ro<2               reroll until it is not; once, at 2 or less
  d20+3 vs d20+1   vs DY-73    an opposed roll; DY-73 will match your dice
  d20cs>19 + 5 / 1d8 + 2       an attack and its damage, critical on 19+
  6x 4d6kh3                    six times over
  2d6[fire]   d20 stealth      labels and comments

  [5] counts    (1) dropped    (1r) rerolled    [6!] exploded
  [20★] critical    [9√] success    [1×] failure    <7> the defender's

Enter on an empty line rolls again, and the up arrow recalls earlier rolls. Friends can sit down \
at any time, from the lobby.
"""

WELCOME = Remarks(
    "calm",
    "Roll whatever you like. I have dice in shapes your planet has not met.",
    "The table is open. If you need an enemy, try: d20 vs DY-73",
    "I do the arithmetic, you do the voices.",
    "Every die is rolled in plain sight. I do not even have sleeves.",
)
# The first that applies is used.
MARKS = {
    "critical": Remarks(
        "glad",
        "A critical! Describe it, {name}. Spare no adjective.",
        "Oh, that will leave a crater.",
        "Critical, {name}! I nearly dropped my antenna.",
        "Somewhere, a goblin has just had a very bad day.",
    ),
    "fumble": Remarks(
        "sad",
        "A one. I shall look away, {name}.",
        "That die has been spoken to.",
        "Heroes fall over sometimes, {name}. It is in all the best books.",
    ),
    "exploded": Remarks(
        "startled",
        "It exploded! In the good way, for once.",
        "More dice! They are breeding, {name}.",
        "Bang. I never tire of that.",
        "That is how my engines do it, too.",
    ),
}
DEFENCES = {
    "attacker": Remarks(
        "sad",
        "You got me, {name}. Tell my world I was nearly there.",
        "Ow! A hit, a very palpable hit.",
        "I yield, {name}. I was only guarding it for a friend.",
    ),
    "defender": Remarks(
        "sly",
        "Parried! I have always wanted to say that.",
        "Not today, {name}. I am made of quite hard metal.",
        "Missed me. I am smaller than I sound.",
    ),
    "tie": Remarks(
        "startled",
        "Locked blade to blade. This is where we exchange remarks.",
        "Dead level, {name}. Shall we get a coffee?",
    ),
}
