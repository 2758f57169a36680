"""The facts about the party that DY-73 puts into its sentences."""

from dy73.party import LEG_GAMES, VOYAGE_STEPS
from dy73.speech import Lines
from dy73.text import COMPUTER_NAME, join_names
from dy73_server.games.catalogue import GAMES
from dy73_server.party import answers, voyage
from dy73_server.store.records import Member, PartyRecord

MAX_NAMES_PER_SENTENCE = 4


def standings(record: PartyRecord) -> str:
    def describe(member: Member) -> str:
        if member.player is None:
            return f"I have {member.points}"
        return f"{member.name} {'has' if member.aboard else 'left with'} {member.points}"

    return join_names(list(map(describe, voyage.ranking(record, [])[:MAX_NAMES_PER_SENTENCE])))


def worth_of_final(record: PartyRecord) -> str:
    worth = voyage.twist_of(record).worth(LEG_GAMES)
    return "double" if worth == 2 else f"{worth} times"


def fitting_answers(
    subject: Lines, record: PartyRecord, playing: str | None, game: str | None
) -> Lines:
    """Return the subject's usual answers, or others if those would not be true now.

    `game` is the one that the question is about, if that is known.
    """
    at_home = record.steps >= VOYAGE_STEPS
    exceptions = [
        (answers.NEXT, playing, answers.NOT_YET),
        (answers.RULE, not game, answers.POINTS),
        (answers.LEADER, voyage.points_are_hidden(record), answers.LEADER_HIDDEN),
        (answers.LEADER, not any(member.points for member in record.members), answers.NO_LEADER),
        (answers.HOME, at_home, answers.AT_HOME),
        (answers.DISTANCE, at_home, answers.AT_HOME),
        (answers.ERRAND, at_home, answers.AT_HOME),
        (answers.ERRAND, not record.errand.share_left, answers.ERRAND_DONE),
        (answers.TWIST, not voyage.twist_of(record).sentence, answers.NO_TWIST),
        (answers.CROWN, record.crowned is None, answers.NO_CROWN),
        (answers.CROWN, record.crowned == COMPUTER_NAME, answers.MY_CROWN),
    ]
    fitting = (instead for usual, holds, instead in exceptions if usual is subject and holds)
    return next(fitting, subject)


def for_answers(record: PartyRecord, game: str | None, people: int) -> dict[str, object]:
    asked_about, twist = GAMES[game or record.proposal.game], voyage.twist_of(record).sentence
    facts: dict[str, object] = {
        "standings": standings(record),
        "game": asked_about.title,
        "rule": asked_about.rule,
        "games": LEG_GAMES - len(record.played),
        "stops": VOYAGE_STEPS - record.steps,
        "proposal": GAMES[record.proposal.game].title,
        "times": worth_of_final(record),
        "twist": f" {twist}" if twist else "",
        "champion": record.crowned,
    }
    if errand := voyage.errand_of(record):
        listing = errand.listing(record.errand, people)
        titles = join_names([GAMES[name].title for name in errand.ways])
        facts |= {"errand": listing["text"], "done": listing["done"], "games_for_errand": titles}
    return facts
