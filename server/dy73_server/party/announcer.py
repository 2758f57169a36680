"""DY-73 as the party's host: it finds what is true and worth saying, and never says it twice."""

import random
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field

from dy73.games.catalogue import newest
from dy73.party import LEG_GAMES, VOYAGE_LEGS
from dy73.speech import Lines
from dy73.text import listed
from dy73_server.games.catalogue import GAMES
from dy73_server.party import answers, lines, points
from dy73_server.party.points import Finisher
from dy73_server.runtime.timers import Timers
from dy73_server.store.records import Ballot, Member, PartyRecord
from dy73_server.store.standings import Standings

FIRST_PROPOSAL = Ballot(next(iter(GAMES)), {})
MOST_SAID = 1000  # checksums in one leg, after which it keeps quiet
DAY = 24 * 3600
LONG_AWAY_DAYS = 2
DROUGHT_GAMES = 4
RIVALRY_GAMES = 5
NAMES_CALLED = 4  # in the standings

Occasion = tuple[Lines, dict[str, object]]


@dataclass
class Host:
    _standings: Standings
    _timers: Timers
    _luck: random.Random
    _lines: list[str] = field(default_factory=list)

    def take_lines(self) -> list[str]:
        taken, self._lines = self._lines, []
        return taken

    def greet(
        self, record: PartyRecord, member: Member, *, met: bool, late: bool, first: bool
    ) -> None:
        """`late`: they must watch the game under way. `first`: nobody else is here."""
        days = int((self._timers.date() - member.last_played) // DAY)
        if late:
            occasion = lines.LATECOMER
        elif member.last_played and days >= LONG_AWAY_DAYS:
            occasion = lines.LONG_AWAY
        else:
            known = met or self._standings.career(member.name)[0]
            occasion = lines.BACK if known else lines.FIRST_VISIT
        greeting = self._pick(record, occasion, name=member.name, days=days)
        self._say(greeting, self._pitch(record) if first and not record.under_way else "")

    def see_off(self, record: PartyRecord, member: Member) -> None:
        self._say(self._pick(record, lines.GOODBYE, name=member.name))

    def open(self, record: PartyRecord, game: str, counts: bool, benched: list[Member]) -> None:
        occasion = lines.FINAL if len(record.played) == LEG_GAMES - 1 else lines.OPENING
        names = listed([member.name for member in benched[:NAMES_CALLED]])
        if not counts:
            occasion = lines.INTERVAL
        elif 0 < len(benched) <= NAMES_CALLED:
            occasion = lines.NO_ROOM
        self._say(self._pick(record, occasion, game=GAMES[game].title, names=names))

    def sum_up(self, record: PartyRecord, results: list[Finisher]) -> None:
        """After a game, or one that was closed and has no results. The proposal is already new."""
        occasions = self._occasions(record, results)
        remarks = (self._pick(record, occasion, **facts) for occasion, facts in occasions)
        remark = next(filter(None, remarks), "")
        if results and len(record.played) == LEG_GAMES - 1:
            self._say(remark)
            remark = self._pick(record, lines.STANDINGS, standings=_standings(record))
        elif results and not record.played:  # the podium has a line to itself
            self._say(remark)
            return
        self._say(remark, self._pitch(record))

    def propose(self, record: PartyRecord, last: str, company: int) -> None:
        """Not the last game; and if it can be, one new to this leg with a seat for everyone."""
        games = [
            rules.outline for name, rules in newest().items() if name != last and name in GAMES
        ]
        games = [outline for outline in games if not outline.drop_in]
        self._luck.shuffle(games)
        game = min(games, key=lambda each: (each.name in record.played, each.seats[1] < company))
        options = {name: self._luck.choice(values) for name, values in game.in_party.items()}
        record.proposal = Ballot(game.name, options)

    def answer(self, record: PartyRecord, asker: Member, text: str, playing: str | None) -> bool:
        """Returns whether it had anything to say."""
        subject, game = answers.subject(text), answers.game_in(text) or playing
        if subject is None:
            return False
        if subject is answers.RULE and not game and record.played and answers.points_back(text):
            game = record.played[-1]
        if subject is answers.NEXT and playing:
            subject = answers.NOT_YET
        elif subject is answers.RULE and not game:
            subject = answers.POINTS
        elif subject is answers.LEADER and not any(member.points for member in record.members):
            subject = answers.NO_LEADER
        elif subject in (answers.HOME, answers.DISTANCE) and record.legs >= VOYAGE_LEGS:
            subject = answers.AT_HOME
        words = GAMES[game or record.proposal.game]
        facts = {
            "name": asker.name,
            "standings": _standings(record),
            "game": words.title,
            "rule": words.rule,
            "games": LEG_GAMES - len(record.played),
            "legs": VOYAGE_LEGS - record.legs,
            "proposal": GAMES[record.proposal.game].title,
        }
        ways = (
            Lines(subject.mood, *(again + t for t in subject.templates)) for again in answers.AGAIN
        )
        replies = (self._pick(record, way, **facts) for way in (subject, *ways))
        self._say(reply := next(filter(None, replies), ""))
        return bool(reply)

    def _occasions(self, record: PartyRecord, results: list[Finisher]) -> Iterator[Occasion]:
        """All that could truly be said, the most telling first."""
        winners = [each for each in results if each.won]
        if not results:
            yield lines.NO_SCORE, {}
        elif not record.played and record.podium:
            best = [step for step in record.podium if step["points"] == record.podium[0]["points"]]
            own = lines.LEG_WON if best[0]["colour"] is not None else lines.MY_LEG
            yield own if len(best) == 1 else lines.LEG_SHARED, {"name": best[0]["name"]}
        elif len(winners) == 1:
            yield from self._about_the_winner(winners[0], results)
        else:
            yield lines.SHARED_WIN if winners else lines.DRAW, {}

    def _about_the_winner(self, winner: Finisher, results: list[Finisher]) -> Iterator[Occasion]:
        member, mine = winner.member, winner.member.player is None
        name: dict[str, object] = {"name": member.name}
        if not mine and self._standings.career(member.name)[1] == 1:
            yield lines.FIRST_WIN, name
        if member.streak >= 2:
            yield lines.MY_STREAK if mine else lines.STREAK, name | {"n": member.streak}
        if not mine and winner.streak <= -DROUGHT_GAMES:
            yield lines.DROUGHT_OVER, name | {"n": -winner.streak}
        asides = list(self._asides(member, results))
        if asides and self._luck.random() < 0.6:
            yield self._luck.choice(asides)
        yield lines.MY_WIN if mine else lines.WIN, name

    def _asides(self, winner: Member, results: list[Finisher]) -> Iterator[Occasion]:
        for other in [each.member for each in results if each.member is not winner]:
            if other.player is not None and other.streak <= -DROUGHT_GAMES:
                yield lines.DROUGHT, {"name": other.name, "n": -other.streak}
            wins, losses = self._standings.rivalry(winner.name, other.name)
            if winner.player is not None and wins + losses >= RIVALRY_GAMES:
                facts = {"name": winner.name, "rival": other.name, "wins": wins, "losses": losses}
                yield lines.MY_RIVAL if other.player is None else lines.RIVALS, facts

    def _pitch(self, record: PartyRecord) -> str:
        words, mood = GAMES[record.proposal.game], record.mood
        pitches = Lines(mood, *words.pitches, *self._luck.sample(lines.PROPOSALS, 2))
        pitch = self._pick(record, pitches, game=words.title)
        return pitch or self._pick(record, Lines(mood, *lines.PROPOSALS), game=words.title)

    def _pick(self, record: PartyRecord, occasion: Lines, **facts: object) -> str:
        """A fresh line; failing that, an old one with other facts in it; failing that, nothing."""
        said = set(record.said)
        choices = [(text, text.format(**facts)) for text in occasion.templates]
        choices = [choice for choice in choices if _checksum(choice[1]) not in said]
        if not choices or len(said) >= MOST_SAID:
            return ""
        self._luck.shuffle(choices)
        pattern, line = min(choices, key=lambda choice: _checksum(choice[0]) in said)
        record.said += {_checksum(pattern), _checksum(line)} - said
        record.mood = occasion.mood
        return line

    def _say(self, *sentences: str) -> None:
        if line := " ".join(filter(None, sentences)):
            self._lines.append(line)


def _checksum(text: str) -> int:
    return zlib.crc32(text.encode())


def _standings(record: PartyRecord) -> str:
    def call(member: Member) -> str:
        if member.player is None:
            return f"I have {member.points}"
        return f"{member.name} {'has' if member.aboard else 'left with'} {member.points}"

    return listed(list(map(call, points.ranking(record, [])[:NAMES_CALLED])))
