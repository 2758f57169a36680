"""What DY-73 says during Cheese Mine, and which moments are worth a remark."""

from typing import NamedTuple

from dy73.speech import Lines
from dy73_client.ui.games.cheese_mine.scene import Scene, Sign
from dy73_client.ui.table.seats import Seats

# Chances of a cave-in, in 36ths.
SMALL_RISK, GREAT_RISK = 5, 16
RICH_HAUL, HEAVY_LOAD = 9, 20  # for each seat at the table


class Remark(NamedTuple):
    lines: Lines
    about: list[int]  # the seats that are its {name}
    n: int = 0


def on_reveal(scene: Scene, seats: Seats) -> Remark | None:
    climbers, diggers = scene.climbers, scene.diggers
    if late := [seat for seat in climbers if scene.signs[seat] is Sign.LATE]:
        return Remark(LATE, late[:1]) if len(scene.totals) > 1 else None
    if len(diggers) == 1 and climbers:
        return Remark(I_DIG_ALONE if seats.is_computer(diggers[0]) else DIGS_ALONE, diggers)
    if len(climbers) == 1 and scene.load >= HEAVY_LOAD * len(scene.banked) // 2 and not diggers:
        lines = I_GET_AWAY if seats.is_computer(climbers[0]) else GETS_AWAY
        return Remark(lines, climbers, scene.load)
    if len(climbers) > 1 and not diggers:
        return Remark(ALL_LEAVE, climbers)
    if len(climbers) == 1 and scene.risk <= SMALL_RISK and not seats.is_computer(climbers[0]):
        return Remark(LEAVES_EARLY, climbers, scene.load)
    if len(diggers) > 1 and not climbers and scene.risk >= GREAT_RISK:
        return Remark(NOBODY_BLINKS, diggers)
    return None


def on_haul(scene: Scene, seats: Seats, risk_run: int) -> Remark | None:
    """`risk_run` is the chance of a cave-in that this roll had."""
    inside = scene.inside
    if scene.dive == len(scene.totals) == 1:  # the opening line is still being said
        return None
    if risk_run >= GREAT_RISK:
        return Remark(HELD, inside)
    if scene.faces in ([1, 1], [6, 6]):
        return Remark(SNAKE_EYES if scene.faces == [1, 1] else TWO_SIXES, inside)
    if len(inside) == 1 and scene.share >= RICH_HAUL * len(scene.banked):
        return Remark(MY_RICHES if seats.is_computer(inside[0]) else RICHES, inside, scene.share)
    return None


def on_cave_in(scene: Scene, seats: Seats) -> Remark:
    buried, total = scene.inside, sum(scene.faces)
    escaped = [seat for seat in scene.climbers if not seats.is_computer(seat)]
    if total in (2, 12):
        return Remark(FREAK, buried, total)
    if len(scene.totals) == 1:
        return Remark(AT_ONCE, buried, total)
    if len(buried) == len(scene.banked):
        return Remark(ALL_BURIED, buried)
    if all(map(seats.is_computer, buried)):
        return Remark(I_AM_BURIED, buried, scene.load)
    if len(buried) == 1 and (not escaped or scene.load >= HEAVY_LOAD * len(scene.banked)):
        return Remark(BURIED_ALONE, buried, scene.load)
    if escaped:
        return Remark(JUST_IN_TIME, escaped)
    if any(map(seats.is_computer, buried)):
        return Remark(BURIED_WITH_ME, [seat for seat in buried if not seats.is_computer(seat)])
    return Remark(BURIED, buried)


def on_last_dive(scene: Scene) -> Remark | None:
    best, second = sorted(scene.banked, reverse=True)[:2]
    return Remark(LAST_DIVE, [], best - second) if best > second else None


OPENING = Lines(
    "glad",
    "Helmets on. They do nothing, but you all look wonderful.",
    "I surveyed this mine myself. It is mostly holes.",
    "The roof is perfectly safe, once per number.",
    "Your books said the moon was rock. I dug a little further.",
    "We have no canary, so I shall scream instead.",
    "The props are breadsticks. It was what I had.",
    "Take only what you can carry. Then a bit more. Then a bit more.",
    "On my world, cheese comes up by itself if you ask nicely.",
    "This mine has gone nine minutes without an accident.",
    "The ladder is on the left. People do forget.",
    "Down we go. Breathe through your mouth: it is a mature seam.",
)
DIGS_ALONE = Lines(
    "sly",
    "Just {name} now, and the creaking.",
    "{name}, do not look round, but everyone has gone.",
    "It is all yours, {name}. So is the ceiling.",
    "{name} stays. I shall put that on the plaque.",
    "One lamp left. Hello, {name}. Hello, hello, hello.",
    "{name} has always wanted a place of their own.",
    "Brave, {name}. On my world that is the same word as 'flat'.",
    "No sharing now, {name}. No witnesses, either.",
    "They said they were right behind you, {name}.",
    "{name} digs on. I can hardly look, and I have no eyelids.",
)
I_DIG_ALONE = Lines(
    "sly",
    "Only me? I thought we were all being brave.",
    "You go on up. I have a feeling about this wall.",
    "Alone in the dark again. At least this time there is cheese.",
    "I have done the sums, and then ignored them.",
    "One more. I can stop whenever I am crushed.",
    "If I am not back, water my antenna.",
    "More for me. I do not even have a mouth.",
)
GETS_AWAY = Lines(
    "glad",
    "{name} strolls out with {n}, smelling of victory. Mostly.",
    "{n}! How did that fit up the ladder, {name}?",
    "{name} is out, and the roof is furious.",
    "{n} for {name}. Everyone else is very happy for you.",
    "That is not mining, {name}. That is burglary.",
    "{name} lives! I shall cancel the flowers.",
)
I_GET_AWAY = Lines(
    "glad",
    "{n}! I shall need a bigger pocket. Or a pocket.",
    "I was never frightened. That rattle is a feature.",
    "Out, with {n}. Please form a queue to admire me.",
    "I knew when to stop. It is a first for my family.",
)
ALL_LEAVE = Lines(
    "calm",
    "All out at once. It is a one-person ladder, you know.",
    "Everyone thought everyone else would stay. I love Earth.",
    "And the mine is left talking to itself.",
    "Such unity. Such cowardice. I am moved.",
    "We shall never know what the next roll was. I think a nice one.",
    "Did somebody hear something? Everybody, apparently.",
    "Last one out, turn off the cheese.",
    "A tactical stampede.",
)
LEAVES_EARLY = Lines(
    "sly",
    "{name} has seen enough of mining.",
    "{n} whole cheese, {name}. Do not spend it all at once.",
    "{name} only came for the helmet.",
    "Going already, {name}? The roof has barely cleared its throat.",
    "{name} has left something in the oven.",
    "Very wise, {name}. Somebody has to tell the story.",
)
NOBODY_BLINKS = Lines(
    "startled",
    "Nobody left? Have you seen the roof?",
    "You are all waiting for each other. So is the ceiling.",
    "I should mention that the props are not meant to be that shape.",
    "Still here! Is this what you call friendship?",
    "The ladder is feeling rather ignored.",
)
LATE = Lines(
    "calm",
    "{name} was miles away, so I pulled the rope.",
    "I have carried {name} out. It seemed polite.",
    "{name} is still thinking, but now in the fresh air.",
    "No word from {name}. Up you come.",
)
HELD = Lines(
    "startled",
    "It held! I had already started the speech.",
    "That roof is staying up out of pure spite.",
    "Nobody sneeze.",
    "I have checked, and that should not have worked.",
    "Still standing. The cheese must be load-bearing.",
    "Safe! My fan has stopped. Is that normal?",
    "The dice have looked the other way.",
    "I would hold my breath, if someone lent me one.",
)
SNAKE_EYES = Lines(
    "sly",
    "Snake eyes. That is not a haul, it is a garnish.",
    "Two. We appear to have struck mouse.",
    "A two. Please do not all carry it at once.",
    "Snake eyes. I did not know that we had snakes down here.",
)
TWO_SIXES = Lines(
    "glad",
    "Twelve! We have struck fondue.",
    "Two sixes. That is the good stuff, from the back.",
    "Twelve, and hardly a crack. I could kiss a die.",
    "All the spots at once! Fetch the big cracker.",
)
RICHES = Lines(
    "startled",
    "{n}, and nobody to share it with. Poor {name}.",
    "{name} is now more cheese than person.",
    "{n} in one swing! The others have gone very quiet.",
    "Lift with your knees, {name}.",
)
MY_RICHES = Lines(
    "glad",
    "{n}, all mine. So that is why it is called a mine.",
    "Oh, this is going straight to my hard drive.",
    "{n}! Is this greed? It is lovely.",
)
FREAK = Lines(
    "startled",
    "{n}, twice! One chance in 36, and it came all this way.",
    "The smallest stone in the roof. It must have been holding the rest.",
    "Buried by a {n}. Nobody will believe you.",
    "Another {n}? I shall be speaking to the dice.",
)
AT_ONCE = Lines(
    "startled",
    "Already? I had not finished the safety talk.",
    "That was less a mine than a lid.",
    "Two rolls. I have had longer sneezes.",
    "{n}, then {n}. The dice have only the one idea.",
    "I think somebody slammed the door.",
    "Well, that saved us all some walking.",
)
ALL_BURIED = Lines(
    "sad",
    "Everyone! It is so nice to do things together.",
    "Not one of you used the ladder. I polished it, too.",
    "All buried, so in a way nothing happened.",
    "A full house. Underneath another house.",
    "Hands up who regrets that. Ah. You cannot.",
    "The archaeologists will think it was a party.",
)
I_AM_BURIED = Lines(
    "sad",
    "I am fine. I have always wanted to be a fossil.",
    "Mmf mmf. Mmf mmf mmf, statistically.",
    "It was the right decision. It is just very heavy.",
    "{n} cheese, and I can smell every one from here.",
    "Could somebody turn me off and dig me up again?",
    "I am now a flat-screen.",
    "Please tell Mother that I was ahead at the time.",
    "I can hear you laughing. Rock carries sound beautifully.",
)
BURIED_ALONE = Lines(
    "sad",
    "{name} had {n}. Now {name} has a rock collection.",
    "One more, said {name}. It will be fine, said {name}.",
    "Knock twice if you are rich, {name}. No? Oh dear.",
    "{name} is now part of the geology.",
    "{n} cheese, {name}. Think of it as ageing in a cave.",
    "We shall remember {name} as taller.",
    "The helmet is fine, {name}. I thought you would want to know.",
    "{name} has been pressed, like all the best cheeses.",
)
JUST_IN_TIME = Lines(
    "startled",
    "{name} got out by one rung!",
    "{name}, what did you know, and when did you know it?",
    "Try not to look so pleased, {name}.",
    "I think {name} might have been holding it up.",
    "{name} left, and so did the ceiling.",
    "Lovely timing, {name}. Less lovely for the rest.",
    "Did you kick a prop on the way out, {name}?",
    "And {name} not even dusty.",
)
BURIED_WITH_ME = Lines(
    "sad",
    "{name}, is that your elbow or my antenna?",
    "I only stayed because you did, {name}.",
    "Well, {name}. This is cosy.",
    "Let us agree, {name}, that this was your idea.",
)
BURIED = Lines(
    "sad",
    "{name}: stay where you are. Good.",
    "Each was waiting for the other to go. How polite. How flat.",
    "I shall fetch the spoon.",
    "The mine would like its cheese back.",
    "Greed is a terrible thing. So is a roof.",
)
LAST_DIVE = Lines(
    "sly",
    "Last dive, and {n} in it. Be sensible, or be remembered.",
    "One dive left. A lead of {n} is only a cheese or two, really.",
    "The last dive. If you are behind, the ladder is not your friend.",
    "Last one. I have taken out some props, for atmosphere.",
    "Final dive! The gap is {n}, and the roof is listening.",
)
