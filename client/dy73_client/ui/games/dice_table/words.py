"""The dice table's text: its notation crib, its rules page, and DY-73's remarks."""

from dy73.speech import Lines
from dy73_client.ui.kit.theme import ALERT, GOLD, GREEN

CRIB = (  # a small window shows the first seven
    ("d20+5 adv", "advantage"),
    ("4d6kh3", "keep the best 3"),
    ("d20+5 dc 15", "check"),
    ("d20+5 / d8 ac 15", "attack"),
    ("axe = d20+5 / d8", "save"),
    ("/gm d20", "hidden"),
    ("d20 vs DY-73", "against me"),
    ("2d6!", "explode"),
    ("6d6>5", "count 5 or more"),
    ("{d8!, d6!}kh1", "group"),
    ("2d6ro<2", "reroll once"),
    ("6x 3d6; d20", "several"),
    ("saved  history", "lists"),
    ("(1) is dropped", "★ crit"),
)
COMMON_ROLLS = ("d4", "d6", "2d6", "d8", "d10", "d12", "d20", "d100")
COMMANDS = {
    "save": "This saves the roll. Type its name to roll it.",
    "saved": "This lists your saved rolls.",
    "forget": "This forgets the saved roll of that name.",
    "history": "This lists your earlier rolls.",
}
HISTORY_HINT = "again N rolls one of these."
SAVED_HINT = "Type a name to roll it, or forget NAME."
WAY_BACK, TOUCH_WAY_BACK = "Esc goes back to the table.", "Tap clear to go back to the table."
FIRST_ROLL = "Type a roll, such as 2d6+3, and press Enter."
TOUCH_FIRST_ROLL = "Tap a die below, or type a roll such as 2d6+3."
NO_ROLLS = "Nobody has rolled yet."
# The word in the result of a check or an attack on armour, and its colour.
VERDICTS = {
    "crits": GOLD,
    "hits": GREEN.strong(),
    "success": GREEN.strong(),
    "misses": ALERT,
    "failure": ALERT,
}
# The marks of a die that does not count, of one that did badly, and of one that did well.
SET_ASIDE = {"dropped", "rerolled"}
BAD = {"fumble", "failure"}
GOOD = {"critical", "exploded", "success"}
SIGNS = {"rerolled": "r", "exploded": "!", "critical": "★", "success": "√", "failure": "×"}
BLURB = "Roll anything from 2d6 to a whole attack, for all to see or hidden, with odds as you type."
_RULES = """
{rolling} The server rolls, and everyone sees every die.

  2d6 + 3   max(d4-1, 1)       dice and exact arithmetic
  d20+5 adv   dis              roll again; keep the best, or the worst
  4d6kh3   dl1   d6!   2d6r1   keep, drop, explode, reroll
  6d10>8   {{d8!, d6!}}kh1       count dice of 8 or more; the better roll
  d20+5 dc 15   d20 vs DY-73   a check; an opposed roll
  d20+5 / d8+3 ac 15           to hit and damage, against armour
  6x 4d6kh3   d20; d8 stealth  six times over; two rolls, and a comment
  sword = d20+7 / d8+4         save it, then: sword, sword adv ac 15
  saved   forget sword         list the saved rolls, or drop one
  history   again 12           list earlier rolls, or repeat one
  /gm d20+6   d20+6 gm         hidden from all but you and any GM

  [5] counts    (1) dropped    (1r) rerolled    [6!] exploded
  [20★] critical    [9√] success    [1×] failure    <7> the defender's

{controls} Friends can sit down at any time, from the lobby.
"""
RULES = _RULES.format(
    rolling="Type a roll and press Enter.",
    controls="Enter alone rolls again, and ↑ finds earlier rolls that begin as the line does. "
    "PgUp scrolls.",
)
TOUCH_RULES = _RULES.format(
    rolling="Tap a die, or type a roll.",
    controls="The big button rolls again, and ▲ finds earlier rolls that begin as the line does. "
    "Drag the log to scroll it.",
)

WELCOME = Lines(
    "calm",
    "Roll whatever you like. I have dice in shapes your planet has not met.",
    "The table is open. If you need an enemy, try: d20 vs DY-73",
    "I do the arithmetic, you do the voices.",
    "Every die is fair, even the hidden ones. I do not even have sleeves.",
)
BEHIND_THE_SCREEN = Lines(
    "sly",
    "{name} rolled something. I am sure it is nothing.",
    "I saw that one, and my speaker is sealed.",
    "Dice, behind a screen. Everybody look innocent.",
    "Do not read anything into my expression.",
)
# Remarks on a die's mark. The first that applies is used.
MARKS = {
    "critical": Lines(
        "glad",
        "A critical! Describe it, {name}. Spare no adjective.",
        "Oh, that will leave a crater.",
        "Critical, {name}! I nearly dropped my antenna.",
        "Somewhere, a goblin has just had a very bad day.",
    ),
    "fumble": Lines(
        "sad",
        "A one. I shall look away, {name}.",
        "That die has been spoken to.",
        "Heroes fall over sometimes, {name}. It is in all the best books.",
    ),
    "exploded": Lines(
        "startled",
        "It exploded! In the good way, for once.",
        "More dice! They are breeding, {name}.",
        "Bang. I never tire of that.",
        "That is how my engines do it, too.",
    ),
}
# Remarks on a contest against DY-73, by its winner.
DEFENCES = {
    "attacker": Lines(
        "sad",
        "You got me, {name}. Tell my world I was nearly there.",
        "Ow! A hit, a very palpable hit.",
        "I yield, {name}. I was only guarding it for a friend.",
    ),
    "defender": Lines(
        "sly",
        "Parried! I have always wanted to say that.",
        "Not today, {name}. I am made of quite hard metal.",
        "Missed me. I am smaller than I sound.",
    ),
    "tie": Lines(
        "startled",
        "Locked blade to blade. This is where we exchange remarks.",
        "Dead level, {name}. Shall we get a coffee?",
    ),
}
