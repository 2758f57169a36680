"""The party's voyage: which twist and errand it has now, and how a leg begins and ends."""

import random

from dy73.party import VOYAGE_STEPS, DecidingRoll, LegWon, PodiumStep
from dy73_server import limits
from dy73_server.party.awards import AWARDS_PER_LEG, awards
from dy73_server.party.errands import Errand
from dy73_server.party.stops import AT_HOME, STOPS
from dy73_server.party.twists import Seats, Twist
from dy73_server.store.records import ErrandProgress, Member, Night, PartyGame, PartyRecord


def twist_of(record: PartyRecord) -> Twist:
    return STOPS[record.twist].twist


def errand_of(record: PartyRecord) -> Errand | None:
    """Return the errand for the next stop, even if it is complete. There is none at home."""
    return STOPS[record.steps].errand if record.steps < VOYAGE_STEPS else None


def briefing_of(record: PartyRecord) -> str:
    if record.steps and not record.twist:  # a leg that was under way before there were twists
        return ""
    return STOPS[record.steps].briefing if record.steps < VOYAGE_STEPS else AT_HOME


def points_are_hidden(record: PartyRecord) -> bool:
    """Before a leg's first result there is nothing to hide."""
    return twist_of(record).hides_points and bool(record.played)


def ranking(record: PartyRecord, present: list[Member]) -> list[Member]:
    """Return those who have played in this leg or are present, the best first."""
    found = [member for member in record.members if member.feats or member in present]
    return sorted(found, key=lambda member: (-member.points, not member.feats))


def add_to_errand(record: PartyRecord, game: str, seats: Seats, people: int) -> None:
    """Count what the people did in a game. It is their errand, so DY-73's seat adds nothing."""
    if errand := errand_of(record):
        results = [result for member, result in seats if member.player is not None]
        errand.add_game(record.errand, game, results, people)


def add_to_night(record: PartyRecord, game: PartyGame, latest_entry: int, date: float) -> Night:
    """Count a finished game, which may be the first of a new night. Return that night."""
    if record.night is None or record.night.over:
        record.night = Night(record.steps, (game.entries_before, latest_entry))
    night = record.night
    night.games, night.date = night.games + 1, date
    night.entries = night.entries[0], latest_entry
    return night


def end_leg(record: PartyRecord, present: list[Member], night: Night, rng: random.Random) -> Member:
    """Make the podium, move on if the errand is complete, and return the winner."""
    ranked = ranking(record, present)
    level = [member for member in ranked if member.feats and member.points == ranked[0].points]
    winner, record.decider = _roll_off(level, rng)
    ranked.sort(key=lambda member: member is not winner)

    def place(member: Member) -> int:
        others = (other for other in ranked if other is not member)
        return 1 + sum(other is winner or other.points > member.points for other in others)

    record.podium = [
        PodiumStep(name=each.name, points=each.points, colour=each.colour, place=place(each))
        for each in ranked
    ]
    record.crowned, record.awards = winner.name, awards(ranked)
    record.legs += 1
    won = LegWon(leg=record.legs, name=winner.name, colour=winner.colour, points=winner.points)
    night.legs = [*night.legs, won][-limits.RECAP_LEGS :]
    night.awards = [*night.awards, *record.awards][-limits.RECAP_LEGS * AWARDS_PER_LEG :]
    record.moved_on = record.steps < VOYAGE_STEPS and not record.errand.share_left
    if record.moved_on:
        record.steps, record.errand = record.steps + 1, ErrandProgress()
    start_leg(record, rng)
    return winner


def start_leg(record: PartyRecord, rng: random.Random) -> None:
    """Reset the points, and choose the twist. `gained` stays, as the last result still shows it."""
    record.played, record.said = [], []
    record.secret_game, record.chance_proposed = 0, False
    for member in record.members:
        member.points, member.scores, member.feats = 0, [], {}
        member.place, member.side = 0, None
    others = [number for number in range(1, len(STOPS)) if number != record.twist]
    record.twist = record.steps if record.steps < VOYAGE_STEPS else rng.choice(others)


def _roll_off(level: list[Member], rng: random.Random) -> tuple[Member, list[list[DecidingRoll]]]:
    """Play High Die until one of these members is left. Return that one, and the rounds."""
    rounds = []
    while len(level) > 1:
        faces = {member: rng.randint(1, 6) for member in level}
        rounds.append([DecidingRoll(name=member.name, face=face) for member, face in faces.items()])
        level = [member for member in level if faces[member] == max(faces.values())]
    return level[0], rounds
