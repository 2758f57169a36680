"""The party, as a state machine that does no input or output.

The party plays one game after another. Its members vote for the next game, each game gives
points, and five games make a leg:

    voting --(the vote ends)--> playing --(the game ends)--> voting, with the points counted
                                   |
                                   +--(it stalls, and the vote ends)--> playing the next game

Three things go in: the members' requests, such as `vote`; reports from the table, such as
`game_ended`; and a `Situation`, which gives the time and says who is connected. `decide` then
returns what the server should do. `rooms/party_room.py` makes these calls, carries out the
commands and stores `record`, all within one commit.
"""

import random
from collections.abc import Callable, Mapping
from functools import partial
from math import inf

from dy73.games.catalogue import newest
from dy73.games.outline import Options
from dy73.party import LEG_GAMES, MemberPresence, PartyFacts
from dy73.refusal import Refused
from dy73.text import COMPUTER_NAME, lookalike_key
from dy73_server import limits
from dy73_server.games.catalogue import GAMES
from dy73_server.party import members, messages, points, seats, voting, voyage
from dy73_server.party.announcer import Announcer, Careers
from dy73_server.party.backing import Backing
from dy73_server.party.messages import Command, GameStatus, SeatResult, Situation, StartGame
from dy73_server.party.presence import Presence
from dy73_server.party.proposals import propose
from dy73_server.party.quotations import Quotations, Teachings
from dy73_server.store.records import Ballot, Member, PartyGame, PartyRecord

FEWEST_SEATS = 2  # even in a game that one can play, as points need somebody to beat
ACTIVE_SECONDS = 600.0  # how often a long game updates the record's `active` date
STALL_CHECK_SECONDS = 1.0


class Party:
    def __init__(
        self, careers: Careers, guide: Teachings, rng: random.Random, situation: Situation
    ) -> None:
        self.situation = situation
        self.presence = Presence(situation.now)
        self.countdown = voting.Countdown()
        self.paused_until = -inf  # nothing starts before this time
        self.quotations = Quotations(guide, rng, situation)
        self.careers, self._guide, self._rng = careers, guide, rng
        self.restore(None)

    def restore(self, record: PartyRecord | None) -> None:
        """Go on from a stored record, or with None from an empty party."""
        first_proposal = Ballot(next(iter(GAMES)), {})
        self.record = record = record or PartyRecord(first_proposal, chance_proposed=True)
        record.votes = voting.still_valid(record.votes)
        if record.proposal.game not in GAMES:
            record.proposal = first_proposal
        self.announcer = Announcer(record, self.careers, self.quotations, self._rng)

    # Requests from members

    def join(self, player: int, name: str, is_host: bool, is_lost: Callable[[str], bool]) -> None:
        """Admit a player, with any guests who left with them and whose names are not lost."""
        self._admit(player, name, guest=False, past_the_limit=is_host)
        for guest in members.former_guests(self.record, player):
            if not is_lost(guest.name):
                guest.aboard, guest.out = True, False
        self.record.active = self.record.active or self.situation.date

    def leave(self, player: int) -> None:
        self.announcer.say_goodbye(self._members_at(player)[0])
        self.remove(player)

    def remove(self, player: int) -> None:
        members.remove_player(self.record, player)
        self.record.displaced = [each for each in self.record.displaced if each != player]

    def rename(self, player: int, new_names: Mapping[str, str], is_host: bool) -> None:
        """Have members at this keyboard start afresh under new names. The points stay behind."""
        for member in members.at_keyboard(self.record, player):
            if member.aboard and member.name in new_names:
                member.aboard, member.dismissed = False, True
                name, past_the_limit = new_names[member.name], is_host and not member.guest
                try:
                    self._admit(player, name, member.guest, past_the_limit).out = member.out
                except Refused:  # the party is full
                    if not member.guest:
                        members.remove_player(self.record, player)

    def vote(self, player: int, game: str | None, options: Options) -> None:
        """Vote for everyone at the player's keyboard. None takes the vote back."""
        voters = self._members_at(player)
        ballot = None if game is None else voting.checked_ballot(game, options)
        if ballot and self.situation.locations.get(player) == "own game":
            raise Refused("You are at a table of your own. Leave it first.")
        if ballot and not _playable(ballot, len({*voters, *self.members_who_are("here")})):
            title = GAMES[ballot.game].title
            raise Refused(f"DY-73 takes no seat in {title}, so it needs another person.")
        members.withdraw_vote(self.record, player)
        if ballot:
            self.record.votes.append((player, ballot))
            self.sit_out(player, False)

    def sit_out(self, player: int, out: bool) -> None:
        for member in self._members_at(player):
            member.out = out
        if out:
            members.withdraw_vote(self.record, player)

    def add_guest(self, player: int, name: str) -> None:
        friend, *guests = self._members_at(player)
        if len(guests) >= limits.GUESTS:
            raise Refused(f"One device can bring at most {limits.GUESTS} guests.", "limit")
        self._admit(player, name, guest=True).out = friend.out

    def add_computer(self) -> None:
        """Have DY-73 play in every game that has a seat for it."""
        self.record.keeps_computer = True
        members.computer(self.record)

    def dismiss(self, player: int, name: str) -> None:
        """Send away one of the player's guests, or DY-73."""
        guests = {lookalike_key(guest.name): guest for guest in self._members_at(player)[1:]}
        if lookalike_key(name) == lookalike_key(COMPUTER_NAME):
            self.record.keeps_computer = False
        elif guest := guests.get(lookalike_key(name)):
            guest.aboard, guest.dismissed = False, True
            self.announcer.say_goodbye(guest)
        else:
            raise Refused(f"You have no guest called {name[:40]!a}.", "missing")

    def back(self, player: int, name: str, table: int | None = None) -> None:
        if table is not None and (game := self.situation.game) and game.table != table:
            raise Refused("It is too late to back anyone: that game is over.", "stale")
        Backing(self.record, self.situation).back(self._members_at(player), name)

    def answer(self, player: int, text: str) -> None:
        """Have DY-73 answer a member's line of chat."""
        if found := members.at_keyboard(self.record, player):  # they may have left since
            self.announcer.answer(found[0], text, self.game_name, self.crew_size)

    # Reports from the table

    def game_started(self, start: StartGame, game: GameStatus) -> None:
        record = self.record
        seated, benched = [m.id for m in start.seated], [m.id for m in start.benched]
        record.under_way = PartyGame(game.table, seated, benched, self._guide.latest_id())
        for member in record.members:
            member.backs = member.out_since = None
        voyage.twist_of(record).prepare(record, start.seated, self._rng)
        record.votes, record.active = [], self.situation.date
        record.came_last = None  # a pick is spent even on a game that scores nothing
        start.seated[0].went_first = game.table
        self.situation = self.situation._replace(game=game)
        self.announcer.introduce(start.ballot.game, start.benched)

    def game_ended(self, name: str, results: list[SeatResult]) -> None:
        """Count the points, and propose another game. A game that was closed has no results."""
        record, game, people = self.record, self.record.under_way, self.crew_size
        record.under_way, record.active = None, self.situation.date
        self.situation = self.situation._replace(game=None)
        record.errand.gained = 0
        for member in record.members:
            member.gained, member.reasons = 0, []
        present, finishers = self.members_who_are("here", "out"), []
        if game and results:
            finishers = points.count_game(record, game, name, results, self.situation.date)
            voyage.add_to_errand(record, name, [each[:2] for each in finishers], people)
            night = voyage.add_to_night(record, game, self._guide.latest_id(), self.situation.date)
            if len(record.played) == LEG_GAMES:
                self.careers.crown(voyage.end_leg(record, present, night, self._rng).name)
        propose(record, name, len(present), self._rng)
        self.announcer.sum_up(finishers, self.crew_size)

    # What to do next

    def decide(self) -> list[Command]:
        """Return what the server should do, given `situation`."""
        now, commands = self.situation.now, list[Command]()
        paused, backing_ends = now < self.paused_until, inf
        if not paused:
            commands += self._end_evening_if_idle()
            returned = self.presence.update(members.players(self.record), self.situation)
            commands += map(messages.BringToGame, returned)
            for player, location in self.situation.locations.items():
                if location == "own game":
                    members.withdraw_vote(self.record, player)
            if now >= self.presence.waiting_until:
                self._drop_unplayable_games()
            voyage.twist_of(self.record).prepare(self.record, self.expected_players(), self._rng)
            backing_ends = now + Backing(self.record, self.situation).note_who_is_out()
        votes = self.count_votes()
        present = self.members_who_are("here", "out")
        next_quotation = inf if paused else self.announcer.quote_when_due(self.situation, present)
        start_time = max(self.countdown.ends, self.presence.waiting_until, self.paused_until)
        if now < start_time:
            # A table does not report each move, so the party has to look whether it has stalled.
            looks_often = paused or (votes and self.situation.game)
            wait = STALL_CHECK_SECONDS if looks_often else limits.SWEEP_SECONDS
            wake_at = min(start_time, next_quotation, backing_ends, now + wait)
            return [*commands, messages.WakeAt(wake_at)]
        if self.situation.game:
            commands.append(messages.CloseGame("The party has voted for another game."))
        ballot = voting.winner(votes, self.record, self.expected_players())
        return [*commands, self._plan_game(ballot)]

    def count_votes(self) -> list[voting.Vote]:
        """Bring the countdown up to date, and return the votes that count."""
        votes, present = self.votes(), len(self.members_who_are("here"))
        is_picked = voting.picked(votes, self.record, self.expected_players()) is not None
        turnout = voting.Turnout(len(votes), present, is_picked)
        reading = voting.reading_time(self.record)
        self.countdown.update(self.situation.now, turnout, self.situation.game, reading)
        return votes

    def _drop_unplayable_games(self) -> None:
        """Forget any vote or proposal for a game that needs more people than are left."""
        record, people = self.record, len(self.members_who_are("here"))
        if not people:
            return
        record.votes = [vote for vote in record.votes if _playable(vote[1], people)]
        if not _playable(record.proposal, people):
            propose(record, record.played[-1] if record.played else "", people, self._rng)

    def _plan_game(self, ballot: Ballot) -> StartGame:
        record, outline = self.record, newest()[ballot.game].outline
        most = outline.seat_range(ballot.options)[1]
        seated, benched = seats.assign(
            self.members_who_are("here"), most, outline.seats_per_keyboard
        )
        wants_computer = record.keeps_computer or len(seated) < FEWEST_SEATS
        if wants_computer and len(seated) < most and not (outline.drop_in or outline.people_only):
            seated.append(members.computer(record))
        facts = PartyFacts(
            leg=record.legs + 1,
            game=0 if outline.drop_in else len(record.played) + 1,
            colours={m.name: m.colour for m in record.members if m.aboard and m.colour is not None},
            worth=voyage.twist_of(record).worth(len(record.played) + 1),
            crowned=record.crowned,
        )
        present = self.members_who_are("here", "out")
        players = [member.player for member in present if member.player and not member.guest]
        return StartGame(ballot, seated, benched, players, facts)

    def _end_evening_if_idle(self) -> list[Command]:
        """Give up a leg that nobody has played for many hours."""
        record, (now, date, locations, game) = self.record, self.situation
        if date - record.active < limits.LEG_KEPT_SECONDS:
            playing = game and game.running and now - self.countdown.last_progress < ACTIVE_SECONDS
            if playing and date - record.active >= ACTIVE_SECONDS:
                record.active = date
            return []
        record.under_way, record.votes, record.active = None, [], date
        members.end_evening(record, locations)
        if record.night:
            record.night.over = True
        voyage.start_leg(record, self._rng)
        propose(record, "", len(members.players(record)), self._rng)
        self.situation = self.situation._replace(game=None)
        return [messages.EndEvening()]

    # Questions

    def members_who_are(self, *wanted: MemberPresence) -> list[Member]:
        return [m for m in self.record.members if m.aboard and self.status(m) in wanted]

    def expected_players(self) -> list[Member]:
        """Return those with a seat in the game under way, or else those who expect one next."""
        record = self.record
        if record.under_way:
            return members.by_id(record, record.under_way.seated)
        here = self.members_who_are("here")
        wants_computer = record.keeps_computer or 0 < len(here) < FEWEST_SEATS
        return here + [each for each in record.members if wants_computer and each.player is None]

    @property
    def crew_size(self) -> int:
        """The number of people that the errand is sized for. It is fixed while a game goes on."""
        if not (game := self.record.under_way):
            return len(self.members_who_are("here"))
        crew = members.by_id(self.record, game.seated + game.benched)
        return sum(member.player is not None for member in crew)

    @property
    def game_name(self) -> str | None:
        return self.situation.game.outline.name if self.situation.game else None

    def status(self, member: Member) -> MemberPresence:
        if (player := member.player) is None:
            return "computer"
        if not self.situation.has_arrived(player):
            return "away"
        # Someone who votes while looking at the result of their own game has finished with it.
        location, voted = self.situation.locations[player], player in dict(self.record.votes)
        if location == "own game" or (location == "own result" and not voted):
            return "elsewhere"
        return "out" if member.out else "here"

    def votes(self) -> list[voting.Vote]:
        """Return a vote for each member who is here, the earliest first. Guests count too."""
        here = self.members_who_are("here")
        return [
            voting.Vote(member, ballot)
            for player, ballot in self.record.votes
            for member in here
            if member.player == player
        ]

    def _members_at(self, player: int) -> list[Member]:
        if not (found := members.at_keyboard(self.record, player)):
            raise Refused("You are not in the party. Join it first.")
        return found

    def _admit(self, player: int, name: str, guest: bool, past_the_limit: bool = False) -> Member:
        record, game = self.record, self.situation.game
        known = members.named(record, name) is not None
        alone = not any(each in self.situation.locations for each in members.players(record))
        keeps_place = partial(self.presence.keeps_place, situation=self.situation)
        if not (known or members.make_room(record, keeps_place) or past_the_limit):
            raise Refused(f"The party is at its limit of {limits.MEMBERS} members.", "limit")
        member = members.admit(record, player, name, guest)
        has_seat = record.under_way is not None and member.id in record.under_way.seated
        late = game is not None and not has_seat and (guest or not game.has_free_seat)
        self.announcer.greet(member, self.situation.date, known=known, late=late, alone=alone)
        return member


def _playable(ballot: Ballot, people: int) -> bool:
    return GAMES[ballot.game].outline.playable_by(people)
