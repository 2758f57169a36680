"""A party whose members come, go, vote and finish at random, under the eye of the referee.

It drives the state machine alone, with no socket or journal, and makes up each game's result.
"""

import contextlib
import random
from collections import Counter

import msgspec

from dy73.games.catalogue import newest
from dy73.refusal import Refused
from dy73_server import limits
from dy73_server.party.errands import Way
from dy73_server.party.listing import party_listing
from dy73_server.party.messages import GameStatus, SeatResult, Situation, StartGame, WakeAt
from dy73_server.party.party import Party
from dy73_server.party.stops import STOPS
from dy73_server.store.records import Ballot, PartyRecord
from party_referee import COMPUTER, Game, Referee, Seat, Twist, lucky_backers
from tests.server.party.test_decisions import EmptyGuide, NoCareers

OUTLINES = {name: rules.outline for name, rules in newest().items()}
HOST = 1  # the one player who never leaves, so that there is always someone to vote
LONGEST_VOTE = limits.LONE_VOTE_SECONDS + limits.RETURN_SECONDS


class Crowns(NoCareers):
    def __init__(self):
        self.counts = Counter()

    def crowns(self, name):
        return self.counts[name]

    def crown(self, name):
        self.counts[name] += 1


class RandomParty:
    def __init__(self, seed, people, stop=0):
        self.rng, self.people = random.Random(f"{seed} {people} {stop}"), people
        self.referee = Referee([each.twist.title for each in STOPS], stop)
        self.seen = Counter()  # the kinds of thing that have happened
        self.tables = 0
        situation = Situation(now=0, date=2e9, locations={})
        self.party = Party(Crowns(), EmptyGuide(), self.rng, situation)
        self.party.restore(PartyRecord(Ballot("doubles", {}), steps=stop, twist=stop))
        for player in range(HOST, HOST + people):
            self.arrive(player)

    def play_leg(self):
        legs = len(self.referee.legs_won)
        while len(self.referee.legs_won) == legs:
            self.come_and_go()
            start, unseated = self.vote()
            self.play(start, unseated)

    def listing(self):
        self.party.decide()
        return party_listing(self.party)

    def agree(self, problems):
        assert not problems, f"{self.referee.twist.name}, table {self.tables}: {problems}"

    def happens(self, what, chance):
        if happens := self.rng.random() < chance:
            self.seen[what] += 1
        return happens

    def change(self, **changes):
        self.party.situation = self.party.situation._replace(**changes)

    def wait(self, seconds):
        situation = self.party.situation
        self.change(now=situation.now + seconds, date=situation.date + seconds)

    # Coming and going

    def arrive(self, player):
        self.change(locations={**self.party.situation.locations, player: "party"})
        if not any(each.aboard and each.player == player for each in self.party.record.members):
            with self.admitting():
                self.party.join(player, f"Player {player}", False, is_lost=lambda name: False)

    @contextlib.contextmanager
    def admitting(self):
        """A full party either refuses a newcomer, or forgets someone who has gone."""
        before = {member.name for member in self.party.record.members}
        with contextlib.suppress(Refused):
            yield
        for name in before - {member.name for member in self.party.record.members}:
            self.seen["forgotten members"] += 1
            self.referee.forget(name)

    def come_and_go(self):
        party, rng = self.party, self.rng
        for _ in range(rng.choice([0, 0, 1, 1 + self.people // 4])):
            player = rng.randint(HOST, HOST + self.people)  # the last of these is a latecomer
            keyboard = [m for m in party.record.members if m.aboard and m.player == player]
            if not keyboard or player not in party.situation.locations:
                self.arrive(player)
            elif self.happens("guests", 0.2):
                with self.admitting():
                    party.add_guest(player, f"Guest {player}.{len(keyboard)}")
            elif keyboard[-1].guest:
                party.dismiss(player, keyboard[-1].name)
            elif self.happens("changes to DY-73's seat", 0.25):
                if party.record.keeps_computer:
                    party.dismiss(player, COMPUTER)
                else:
                    party.add_computer()
            elif player != HOST:
                self.go(player)
        if self.happens("restarts", 0.15):
            self.restart()
        if self.happens("abandoned legs", 0.01 if party.record.under_way is None else 0):
            self.wait(limits.LEG_KEPT_SECONDS)
            self.agree(self.referee.abandon_leg(self.listing()))

    def go(self, player):
        if self.happens("members sitting out", 0.3):
            self.party.sit_out(player, True)
            return
        if self.happens("departures", 0.5):
            self.party.leave(player)
        locations = self.party.situation.locations
        self.change(locations={each: at for each, at in locations.items() if each != player})

    def restart(self):
        stored = msgspec.msgpack.encode(self.party.record)
        self.party = Party(self.party.careers, EmptyGuide(), self.rng, self.party.situation)
        self.party.restore(msgspec.msgpack.decode(stored, type=PartyRecord))

    # The vote

    def vote(self):
        """Return the command that starts the next game, and the names that it has no seat for."""
        self.agree(self.referee.check(listing := self.listing()))
        players = {m.player for m in self.party.members_who_are("here", "out")}
        people = sum(member["presence"] == "here" for member in listing["members"])
        games = [name for name, outline in OUTLINES.items() if outline.playable_by(people)]
        for_errand = listing["errand"]["games"] if listing["errand"] else ()
        games += [game for game in games if game in for_errand] * 2
        turnout = self.rng.choice([0, 0.6, 1, 1])
        for player in sorted(players):
            if player == HOST or self.rng.random() < turnout:
                self.party.vote(player, self.rng.choice(games), {})
        start = self.wait_for_start()
        listing = party_listing(self.party)
        self.check_choice(start, listing)
        here = [member["name"] for member in listing["members"] if member["presence"] == "here"]
        seated = [member.name for member in start.seated]
        return start, [name for name in here if name not in seated]

    def wait_for_start(self):
        """One vote is enough to start a game, even if the last one has to be closed first."""
        situation = self.party.situation
        deadline = situation.now + LONGEST_VOTE + (limits.STALLED_SECONDS if situation.game else 0)
        while not isinstance(command := self.party.decide()[-1], StartGame):
            assert isinstance(command, WakeAt) and command.time > self.party.situation.now
            assert self.party.situation.now < deadline, "the party has stalled"
            self.wait(max(command.time - self.party.situation.now, limits.VOTE_SECONDS))
        return command

    def check_choice(self, start, listing):
        here = [member for member in listing["members"] if member["presence"] == "here"]
        votes = {member["name"]: member["vote"] for member in here if member["vote"]}
        counts, picker = Counter(votes.values()), self.referee.picker()
        popular = {game for game in counts if counts[game] == max(counts.values())}
        marked = [member["name"] for member in listing["members"] if member["role"] == "picks"]
        if picker == COMPUTER and not (listing["keeps_computer"] or len(here) == 1):
            picker = None  # it will not be playing
        assert marked == [picker] or (not marked and picker not in (*votes, COMPUTER))
        if picker in votes:
            self.seen["picks by a person"] += 1
            assert start.ballot.game == votes[picker]
        elif picker == COMPUTER:
            self.seen["picks by DY-73"] += 1
            assert start.ballot.game in {listing["proposal"]["game"]} | (popular & {"dice"})
        else:
            assert start.ballot.game in popular
        assert start.ballot.game == listing["leading"]["game"]

        options, is_fast = start.ballot.options, self.referee.twist is Twist.FAST
        if OUTLINES[start.ballot.game].turn_based:
            assert (options["turn_seconds"] == 15) == is_fast
        if start.ballot.game == "snake" and is_fast:
            assert options["speed"] == "fast"

    # A game

    def play(self, start, unseated):
        self.tables += 1
        name, names = start.ballot.game, [member.name for member in start.seated]
        self.party.game_started(start, GameStatus(self.tables, OUTLINES[name], names=names))
        self.referee.note_start()
        listing = self.listing()
        assert (start.facts["worth"], start.facts["crowned"]) == (
            self.referee.worth(),
            listing["crowned"],
        )
        self.come_and_go()
        if OUTLINES[name].drop_in or self.happens("stalled games", 0.03):
            return  # the next vote has to close it
        seats = self.make_up_result(names, listing)
        backings = self.back(seats)
        self.come_and_go()
        if self.happens("closed games", 0.05):
            self.party.game_ended(name, [])
            return
        self.finish(name, seats, unseated, backings)

    def make_up_result(self, names, listing):
        rng = self.rng
        spread = rng.choice([1, 2, 3, 100, 100])  # the lower it is, the more ties there are
        results = [-1 if self.happens("leavers", 0.06) else rng.randrange(spread) for _ in names]
        places = [1 + sum(other > result for other in results) for result in results]
        is_draw = places.count(1) > 1 and self.happens("draws", 0.5)
        roles = {member["name"]: member["role"] for member in listing["members"]}
        return [
            Seat(name, place, place == 1 and result >= 0 and not is_draw, result < 0, roles[name])
            for name, place, result in zip(names, places, results, strict=True)
        ]

    def back(self, seats):
        """Knock out some of the losers, and have some of those who may back a player do so."""
        beaten = [number for number, seat in enumerate(seats) if seat.place > 1 and not seat.left]
        out = self.rng.sample(beaten, self.rng.randint(0, len(beaten)))
        self.change(game=self.party.situation.game._replace(out=frozenset(out)))
        listing, backings = self.listing(), {}
        playing = [seat.name for number, seat in enumerate(seats) if number not in out]
        assert listing["contenders"] == playing
        keyboards = {}
        for member in listing["members"]:
            assert member["may_back"] == (member["name"] not in [*playing, COMPUTER])
        for member in self.party.members_who_are("here", "out"):
            if member.name not in playing:
                keyboards.setdefault(member.player, []).append(member.name)
        for player, backers in keyboards.items():
            if self.rng.random() < 0.6:
                self.party.back(player, backed := self.rng.choice(playing))
                backings |= dict.fromkeys(backers, backed)
        return backings

    def finish(self, name, seats, unseated, backings):
        referee, size, way = self.referee, 0, Way("nothing", "")
        if referee.stops_reached < len(STOPS):
            errand = STOPS[referee.stops_reached].errand
            size = errand.size(len(unseated) + sum(seat.name != COMPUTER for seat in seats))
            if name in errand.ways:
                way = errand.ways[name]
                most = 1 + 2 * size // (len(seats) * way.worth)
                seats = [seat._replace(deeds=self.rng.randint(0, most)) for seat in seats]
        # The table gives the party no feats for a player who left.
        results = [
            SeatResult(s.name, s.place, s.won, s.left, {} if s.left else {way.feat: s.deeds})
            for s in seats
        ]
        game = Game(seats, unseated, backings, size, way.worth)
        self.party.game_ended(name, results)
        listing = self.listing()
        if not listing["points_hidden"]:
            listing["members"] += self.unlisted()
        self.agree(referee.count(game, listing))
        self.seen["members with no seat"] += len(unseated)
        self.seen["lucky backers"] += len(lucky_backers(game))
        if not listing["played"]:
            self.seen["level legs"] += bool(listing["decider"])
            self.seen["unfinished errands"] += bool(listing["errand"]) and not listing["moved_on"]

    def unlisted(self):
        """Describe those who have left the party, as they still score and keep their points."""
        members = self.party.record.members
        names = {member.id: member.name for member in members}
        return [
            {
                "name": member.name,
                "points": member.points,
                "gained": member.gained,
                "backs": names.get(member.backs),
                "crowns": self.party.careers.crowns(member.name),
            }
            for member in members
            if member.player and not member.aboard
        ]
