"""The soak's audit of the party: the referee scores its stored games again, from their replays."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from dy73.games.catalogue import rules_of
from dy73_server import limits
from dy73_server.party.stops import STOPS
from dy73_server.store.journal import LAST_ID, Journal, StoredTable
from dy73_server.store.party_store import PartyStore
from dy73_server.store.standings import Standings
from dy73_server.store.transaction import Transaction
from party_referee import COMPUTER, Game, Referee, Seat, Twist, lucky_backers
from soak_deeds import Step, count_deeds
from soak_party import NAMES
from soak_tables import Outcome, PartyGame, new_play

LONGEST_LAG = 10.0  # seconds between the first and the last member reaching a table
# What a whole voyage must have had at least one of.
SIGHTS = (
    "legs with a drawn twist",
    "level legs",
    "crowns",
    "errands completed",
    "games that added to an errand",
    "backings by watchers",
    "backings by players who were out",
    "backings of a winner",
    "backings with a kill before the result",
    *(f"{what} under twist {twist.name}" for twist in Twist for what in ("games", "kills")),
)


def audit_party(database: Transaction, outcome: Outcome) -> None:
    journal, problems = Journal(database), outcome.problems
    finished = journal.finished_before(None, LAST_ID)
    tables = sorted(number for number, _, record in finished if record.party)
    if tables != [game.table for game in outcome.party]:
        problems.append("The party's tables in the journal are not those that it played.")
    referee, outcome.sights = Referee([stop.twist.title for stop in STOPS]), Counter()
    for number, played in enumerate(outcome.party, 1):
        if (stored := journal.finished_table(played.table)) is None:
            continue
        game = _replayed(played, stored, referee.stops_reached)
        found = [*_table_problems(played, stored, game, referee)]
        found += _score(played, game, referee, outcome.sights)
        for name, news in played.news.items():
            wrong = referee.check(news) if news else ["there is no party"]
            found += [f"{name} was told that {each}" for each in wrong]
        found += _night_problems(played, number, referee)
        found += _arrival_problems(played, outcome)
        problems += [f"Table {played.table}: {each}." for each in found]
    if outcome.party:
        problems += _record_problems(database, referee)


def never_seen(outcome: Outcome) -> list[str]:
    return [f"The party had no {sight}." for sight in SIGHTS if not outcome.sights[sight]]


def _replayed(played: PartyGame, stored: StoredTable, stop: int) -> Game:
    """Describe a game to the referee.

    All but the votes, teams and backings come from its replay.
    """
    table, play = stored.record, new_play(stored)
    names = [name for name, *_ in table.seats]
    everyone = range(len(names))
    steps = []
    for _, seat, action, events in play.replay(stored.moves_from(0), stored.length):
        steps.append(Step(seat, play.seen_by(everyone, action), events, play.game.state()))
    results: list[Any] = [play.game.result(seat) for seat in everyone]
    winners = play.game.winners or []
    seats = [
        Seat(
            name,
            place=1 + sum(other > results[seat] for other in results),
            won=seat in winners,
            team=played.roles.get(name),
        )
        for seat, name in enumerate(names)
    ]
    size, worth = 0, 1
    if stop < len(STOPS):
        errand = STOPS[stop].errand
        size = errand.size(len(played.voters))
        if way := errand.ways.get(table.game):
            deeds, worth = count_deeds(table.game, steps, len(names)), way.worth
            seats = [each._replace(deeds=deeds[seat, way.feat]) for seat, each in enumerate(seats)]
    unseated = [name for name in played.voters if name not in names]
    return Game(seats, unseated, played.backings, size, worth)


def _score(played: PartyGame, game: Game, referee: Referee, sights: Counter[str]) -> list[str]:
    """Have the referee score the game, and count what it had in it. Return any disagreements."""
    twist, stop, done = referee.twist, referee.stops_reached, referee.errand_done
    problems = referee.count(game, played.listing)
    moved_on, seated = referee.stops_reached > stop, [seat.name for seat in game.seats]
    sights["games"] += 1
    sights["games with a latecomer"] += bool(played.late)
    sights["games with someone sitting out"] += len(played.voters) + len(played.late) < len(NAMES)
    sights[f"games under twist {twist.name}"] += 1
    sights[f"kills under twist {twist.name}"] += played.kills
    sights["games that added to an errand"] += moved_on or referee.errand_done > done
    for backer in game.backings:
        sights["backings by " + ("players who were out" if backer in seated else "watchers")] += 1
    sights["backings of a winner"] += len(lucky_backers(game))
    sights["backings with a kill before the result"] += played.backings_before_a_kill
    if referee.played == 0:
        sights["crowns"] += 1
        sights["level legs"] += bool(played.listing["decider"])
        sights["errands completed"] += moved_on
        sights["legs with an unfinished errand"] += stop < len(STOPS) and not moved_on
        sights["legs with a drawn twist"] += stop == len(STOPS)
    return problems


def _table_problems(
    played: PartyGame, stored: StoredTable, game: Game, referee: Referee
) -> Iterator[str]:
    """Check how the table was set up and ended. The referee has yet to count its game."""
    table, facts = stored.record, stored.record.party
    crowned = referee.legs_won[-1][0] if referee.legs_won else None
    due = len(referee.legs_won) + 1, referee.played + 1, referee.worth(), crowned
    if not facts or (facts["leg"], facts["game"], facts["worth"], facts["crowned"]) != due:
        yield f"its leg, number, multiplier and crown are not {due}"
    if table.game != played.voted_for and referee.picker() != COMPUTER:
        yield f"it is not {played.voted_for}, which everyone voted for"
    if table.closed:
        yield f"it was closed ({table.closed})"
    if [seat.place for seat in game.seats] != played.placings:
        yield "its placings are not those of its replay"
    most = rules_of(table.game, table.rules).outline.seat_range(table.options)[1]
    people = {seat.name for seat in game.seats} - {COMPUTER}
    if len(people) != min(most, len(played.voters)) or not people.issubset(played.voters):
        yield f"it seated {sorted(people)}, where {sorted(played.voters)} had voted"


def _night_problems(played: PartyGame, games: int, referee: Referee) -> Iterator[str]:
    """Check the page of crowns and the recap, as they were just after the game."""
    crowns = {row["name"]: row["crowns"] for row in played.crowns}
    if crowns != referee.crowns():
        yield f"the page of crowns has {crowns}, and not {dict(referee.crowns())}"
    legs = [(number, *won) for number, won in enumerate(referee.legs_won, 1)]
    due = games, legs[-limits.RECAP_LEGS :], 0, referee.stops_reached
    told = None
    if recap := played.recap:
        told_legs = [(leg["leg"], leg["name"], leg["points"]) for leg in recap["legs"]]
        told = recap["games"], told_legs, recap["steps_before"], recap["steps"]
    if told != due:
        yield f"the recap's games, legs and stops are {told}, and not {due}"


def _arrival_problems(played: PartyGame, outcome: Outcome) -> Iterator[str]:
    came = {name: outcome.arrivals.get((played.table, name)) for name in NAMES}
    yield from (f"{name} never came" for name, when in came.items() if when is None)
    times = [when for name, when in came.items() if when and name not in played.late]
    behind = max(times) - min(times)
    outcome.party_lag = max(outcome.party_lag, behind)
    if behind > LONGEST_LAG:
        yield f"someone was {behind:.0f} s behind"


def _record_problems(database: Transaction, referee: Referee) -> Iterator[str]:
    """Check what the next server would start from."""
    if (record := PartyStore(database).load()) is None:
        yield "The party's record is not in the journal."
        return
    points = {member.name: member.points for member in record.members}
    held = points, len(record.played), record.legs, record.steps, record.errand.done
    due_points = {name: referee.points(name) for name in points}
    legs, stops = len(referee.legs_won), referee.stops_reached
    if held != (due := (due_points, referee.played, legs, stops, referee.errand_done)):
        yield f"The party's record does not hold {due}, but {held}."
    crowns = {row["name"]: row["crowns"] for row in Standings(database).most_crowned()}
    if crowns != referee.crowns():
        yield f"The journal has the crowns {crowns}, and not {dict(referee.crowns())}."
