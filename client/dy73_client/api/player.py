"""`Player`: one person, or one bot, at a DY-73 server."""

import os
import secrets
import threading
import time
from collections.abc import Callable, Sequence
from typing import Any, Self, TypeVar, cast

from dy73 import notices
from dy73 import requests as ask
from dy73.guide import GuideEntry, GuidePage
from dy73.invite import InviteError, find_invite
from dy73.party import CrownCount, PartyListing, Recap
from dy73.proof import token_hash
from dy73.record import GameRecord
from dy73.refusal import Refused
from dy73.text import plain
from dy73.wire.shapes import Malformed, checked
from dy73_client.api.commit_reveal import CommitRevealClient
from dy73_client.api.connection import Connection
from dy73_client.api.finished_game import Fairness, FinishedGame
from dy73_client.api.replay import Replay, fetch_replay
from dy73_client.api.table_tracker import TableTracker
from dy73_client.api.transcript import Transcript
from dy73_client.api.view import View

T = TypeVar("T")
KEPT_CHAT = 200
REVEAL_SECONDS = 2.5  # longer than a server waits for everyone's commitment


class Player:
    """A player that connects at once, stays connected, and reconnects by itself: see docs/bots.md.

    A request that is turned down raises `Refused`. If the server is silent for `patience` seconds,
    it raises `ConnectionError`, but may still have been carried out; check `view` to find out.

    `host_key` unlocks the host's controls, and `records` is a folder for `save_record()`.
    `on_news` is called on the connection's thread with every view, and after any other change.
    `claim` says what to do if `name` belongs to someone who is not connected. By default this
    player becomes that person. With "ask", `Refused` has a question to answer with "yes" or "no".
    """

    name: str  # as others see it, with a number added if someone else has the name
    invite: str  # the server's current invite
    browser_link: str | None  # the link that phones open, or None while the browser door is shut
    edition = ask.EDITION

    def __init__(
        self,
        invite: str,
        name: str,
        token: str | None = None,
        *,
        host_key: str | None = None,
        patience: float = 4.5,
        records: str | os.PathLike[str] | None = None,
        on_news: Callable[[View | None], object] | None = None,
        claim: ask.Claim = "assume",
    ) -> None:
        try:
            address, door = find_invite(invite)
        except InviteError as error:
            raise ConnectionError(str(error)) from None
        self.token = token or secrets.token_urlsafe(24)
        self.lobby_changes = 0  # grows whenever the last `lobby()` may be out of date
        self.seat_requests: list[notices.SeatRequest] = []  # those this player made or may answer
        self.ways_in: notices.Reachability | None = None  # only the host is told
        # Called on the connection's thread as each game starts. If it returns True, the game waits
        # a little for `ready()`.
        self.needs_to_read: Callable[[View], bool] = lambda view: False
        self._chat: list[notices.ChatLine] = []
        self._party: PartyListing | None = None
        self._notice_count = 0
        self._replay_lock = threading.Lock()  # the server sends a player one replay at a time
        report = on_news or (lambda view: None)
        folder = None if records is None else os.fspath(records)
        player_hash = token_hash(self.token).hex()
        self._table = TableTracker(
            lambda: CommitRevealClient(folder, player_hash, Transcript(self._fetch_replay)),
            lambda request: self._connection.tell(request),
            report,
            lambda view: self.needs_to_read(view),
        )
        hello = ask.Hello(ask.PROTOCOL, "", name, host_key, secrets.randbits(62), claim=claim)
        self._connection = Connection(
            address, door, hello, self.token, patience, self._on_notice, lambda: report(self.view)
        )
        self._connection.open()

    def close(self) -> None:
        """Disconnect, keeping the seat."""
        # To leave between the commit and the reveal would put the other players' dice in doubt.
        with self._connection.updated:
            self._connection.updated.wait_for(lambda: not self._must_reveal(), REVEAL_SECONDS)
        self._connection.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def view(self) -> View | None:
        """The table as it is now, or None away from one."""
        with self._connection.updated:  # wait for a batch of notices to be applied
            return self._table.view

    @property
    def chat(self) -> list[notices.ChatLine]:
        return self._chat

    @property
    def last_game(self) -> FinishedGame | None:
        """The last game to end that this player sat at or watched."""
        return self._table.last_game

    @property
    def connected(self) -> bool:
        return self._connection.connected or self._connection.changing_code

    @property
    def trouble(self) -> str:
        """Why the player is not connected, or an empty string while it is."""
        return "" if self.connected else str(self.ended or self._connection.trouble)

    @property
    def stopped_by_host(self) -> bool:
        """Whether the server was stopped on purpose. The player reconnects if it returns."""
        return self._connection.stopped_by_host

    @property
    def ended(self) -> Exception | None:
        """The error that stopped this player for good, or None while it will still reconnect."""
        return self._connection.ended

    @property
    def joined_with(self) -> str:
        """The invite that this player connects with: the address given, and the current code."""
        return str(self._connection.invite)

    @property
    def round_trips(self) -> tuple[float, ...]:
        """The seconds that the latest pings took, oldest first."""
        return self._connection.round_trips.seconds

    @property
    def pings(self) -> dict[str, int]:
        """The ping in milliseconds, by name, of those at this player's table or in the party."""
        return self._connection.pings

    # Tables

    def open(self, game: str, **options: Any) -> int:
        """Open a table and take its first seat. Returns its id."""
        self._connection.request(ask.Open(game, options))
        return self._at_table().table

    def join(self, table: int) -> None:
        """Take a seat. If yours is on another device, watch until someone agrees to move it."""
        self._connection.request(ask.Join(table))

    def watch(self, table: int) -> None:
        self._connection.request(ask.Watch(table))

    def leave(self) -> None:
        """Leave the table. In a running game DY-73 plays the seat, until `join()` takes it back."""
        self._connection.request(ask.Leave())

    def add_computer(self) -> None:
        """Seat DY-73. In the party, keep it in every game that has room."""
        self._connection.request(ask.AddComputer())

    def add_guest(self, name: str, claim: ask.Claim = "assume") -> None:
        """Seat someone who shares this client. In the party, they become a member."""
        self._connection.request(ask.AddGuest(name, claim))

    def give_seat(self, name: str, agreed: bool = True) -> None:
        """Answer one of the `seat_requests`."""
        self._connection.request(ask.GiveSeat(name, agreed))

    def start(self) -> None:
        self._connection.request(ask.Start())

    def ready(self) -> None:
        """Let a game go on, if it is waiting for this player to read how to play."""
        self._connection.request(ask.Reading(self._at_table().table, False))

    def act(self, action: str, *, seat: int | None = None, seen: View | None = None) -> None:
        """Take an action, and return once it is journalled and `view` shows it.

        `seat` says which of this client's seats acts, where several could. With `seen`, a turn
        is refused if the game has moved on since that view.
        """
        view = seen or self._at_table()
        try:
            self._connection.request(ask.Act(view.table, view.step, action, seat))
        except Refused as refusal:
            # If the view had no actions, the caller acted before it caught up. Try the new view.
            acted_early = refusal.code == "stale" and not seen and not view.actions
            now = self.view
            if not (acted_early and now and now.table == view.table):
                raise
            self.act(action, seat=seat, seen=now)

    def steer(self, action: str, *, seat: int | None = None, tick: int | None = None) -> None:
        """Send an action without waiting for the result. It is dropped if it cannot be sent now.

        With `tick`, it takes effect as `state["tick"]` reaches that number, or at once if late.
        """
        if (view := self.view) is None:
            return
        if tick is None:
            self._connection.tell(ask.Act(view.table, view.step, action, seat))
        else:
            self._connection.tell(ask.Steer(view.table, tick, action, seat))

    def pause(self, paused: bool = True) -> None:
        """Stop or restart the clock of a game that only this client plays."""
        self._connection.request(ask.Pause(paused))

    def hurry(self) -> None:
        """Run the rest of a round fast, once only DY-73's snakes are left in it."""
        self._connection.request(ask.Hurry())

    def rematch(self) -> None:
        """Ask to play again. `view` moves to the new table when the others are ready."""
        self._connection.request(ask.Rematch())

    def wait(self, condition: Callable[[View], object], timeout: float = 10) -> View:
        """Wait until the current view meets the condition, and return it. Raises `TimeoutError`."""
        deadline = time.perf_counter() + timeout
        while True:
            with self._connection.updated:
                view, seen = self._table.view, self._notice_count
            if view and condition(view):
                return view
            with self._connection.updated:
                while self._notice_count == seen:
                    if self._connection.ended:
                        raise self._connection.ended
                    left = min(deadline - time.perf_counter(), 3600)  # a lock cannot wait for ever
                    if not self._connection.updated.wait(left):
                        break
            if time.perf_counter() >= deadline:
                raise TimeoutError(f"No view met the condition within {timeout} seconds.")

    def say(self, text: str) -> None:
        """Chat to the table if it is an ordinary one, and otherwise to the lobby and the party."""
        self._connection.request(ask.Say(text))

    # The party

    def join_party(self) -> None:
        """Join the party, and go to its game if one is under way."""
        self._connection.request(ask.JoinParty())

    def leave_party(self) -> None:
        """Leave the party, with any guests. Points are kept for a return during the same leg."""
        self._connection.request(ask.LeaveParty())

    def vote(self, game: str | None, **options: Any) -> None:
        """Vote for the next game, or take the vote back with None."""
        self._connection.request(ask.Vote(game, options))

    def sit_out(self, out: bool = True) -> None:
        """Watch the next games without being waited for, until this player votes again."""
        self._connection.request(ask.SitOut(out))

    def dismiss(self, name: str) -> None:
        """Undo `add_guest` or `add_computer` in the party."""
        self._connection.request(ask.Dismiss(name))

    def back(self, name: str) -> None:
        """Back that seat's player to win the party's game, for a point."""
        view = self.view
        self._connection.request(ask.Back(name, view.table if view and view.party else None))

    def stand_in(self, seen: View | None = None) -> None:
        """Have DY-73 take the turn of a member who is away."""
        view = seen or self._at_table()
        self._connection.request(ask.StandIn(view.table, view.step))

    def party(self) -> PartyListing:
        return self._query(ask.GetParty(), PartyListing)

    def recap(self) -> Recap | None:
        """Return the party's latest night, which may be this one, or None before its first game."""
        return self._query(ask.GetRecap(), cast(type[Recap], Recap | None))

    @property
    def party_news(self) -> PartyListing | None:
        """The party as the server last sent it, with no request. None for a non-member."""
        with self._connection.updated:
            return self._party

    # The server's lists

    def lobby(self) -> notices.LobbyListing:
        return self._query(ask.GetLobby(), notices.LobbyListing)

    def tables(self) -> list[notices.TableListing]:
        return self.lobby()["tables"]

    def players(self) -> list[notices.PlayerListing]:
        return self.lobby()["players"]

    def saves(self) -> list[str]:
        """Return the names of the saved games, newest first."""
        return [save["file"] for save in self.save_details()]

    def save_details(self) -> list[notices.SaveListing]:
        return self._query(ask.GetSaves(), list[notices.SaveListing])

    def leaderboard(self) -> list[notices.Standing]:
        return self._query(ask.GetLeaderboard(), list[notices.Standing])

    def crowns(self) -> list[CrownCount]:
        """List those who have won a leg of the party, with the most crowns first."""
        return self._query(ask.GetCrowns(), list[CrownCount])

    def head_to_head(self, name: str | None = None) -> list[notices.Rivalry]:
        return self._query(ask.GetHeadToHead(name or self.name), list[notices.Rivalry])

    def finished(self, before: int | None = None) -> list[notices.FinishedListing]:
        """List the latest fifty finished games, or the fifty with table ids below `before`."""
        return self._query(ask.GetFinished(before), list[notices.FinishedListing])

    def guide(self) -> list[GuideEntry]:
        """Return the whole of DY-73's Guide to Earth, newest first."""
        entries = (page := self.guide_page())["entries"]
        while page["more"] and page["entries"]:
            entries += (page := self.guide_page(entries[-1]["id"]))["entries"]
        return entries

    def guide_page(self, before: int | None = None) -> GuidePage:
        """Return the Guide's newest hundred entries, or the hundred with ids below `before`."""
        return self._query(ask.GetGuide(before), GuidePage)

    def replay(self, table: int) -> Sequence[View]:
        """Return a view of a finished game after each step, and then one of its result.

        The result is a list, unless the game is too long for all its views to fit in memory.
        """
        replay = self._fetch_replay(table)
        return list(replay) if replay.short else replay

    # Verifiable dice

    def fairness(self) -> Fairness:
        """Check that the finished game, played again from its secrets, goes as it was shown."""
        return self._finished_game().fairness()

    def record(self) -> GameRecord:
        """Return what this client was shown of the finished game, for `dy73-server verify`."""
        return self._finished_game().record()

    def save_record(self) -> str | None:
        """Write `record()` into the `records` folder, if one was given. Returns the path.

        Raises `OSError` if the folder cannot take it. Other threads may use the player meanwhile.
        """
        return self._finished_game().save_record()

    # The host's controls

    def replace_invite(self) -> str:
        """Make and return a new invite. The old one stops working, but connected players stay."""
        self._connection.request(ask.ReplaceInvite())
        return self.invite

    def remove_player(self, name: str) -> None:
        """Remove a player from the server. If they are connected, the invite is replaced too."""
        self._connection.request(ask.RemovePlayer(name))

    def open_network(self) -> None:
        """Make a server that listens only on loopback listen on its network too."""
        self._connection.request(ask.OpenNetwork())

    def open_door(self) -> None:
        """Let friends in by ssh."""
        self._connection.request(ask.OpenDoor())

    def open_browser_door(self) -> None:
        """Let friends in from a browser, with `browser_link`."""
        self._connection.request(ask.OpenBrowserDoor())

    def use_relay(self, relay: str | None) -> None:
        """Use this relay, or none. It returns at once, and `ways_in` reports the progress."""
        self._connection.request(ask.UseRelay(relay))

    def close_table(self, table: int) -> None:
        """Close a table. Its opener may also close a dice table, or one with no other client."""
        self._connection.request(ask.CloseTable(table))

    def strike_entry(self, entry: int) -> None:
        """Remove the entry with this id from the Guide to Earth."""
        self._connection.request(ask.StrikeEntry(entry))

    def _on_notice(self, notice: notices.Notice) -> None:
        self._notice_count += 1
        match notice:
            case notices.Welcome():
                self.name, self.invite = notice.name, notice.invite
                self.browser_link = notice.browser_link
                self.lobby_changes += 1  # notices may have been missed while disconnected
                self._party, self.seat_requests = None, []
            case notices.NewInvite(invite):
                self.invite = invite
            case notices.NewBrowserLink(link):
                self.browser_link = link
            case notices.ChatLine(number, table, name, text, age):
                if all(line.line != number for line in self._chat):  # a line may come twice
                    heard = notices.ChatLine(number, table, plain(name), plain(text), age)
                    lines = [*self._chat, heard]
                    self._chat = sorted(lines, key=lambda line: line.line)[-KEPT_CHAT:]
            case notices.PartyChanged(party):
                self._party = party
            case notices.SeatRequests(requests):
                self.seat_requests = requests
            case notices.WaysIn(ways):
                self.ways_in = ways
            case notices.LobbyChanged():
                self.lobby_changes += 1
            case _:
                self._table.apply(notice)

    def _must_reveal(self) -> bool:
        view = self._table.view
        starting = self.connected and view is not None and view.stage == "starting"
        return starting and self._table.commit_reveal.waiting_to_reveal

    def _at_table(self) -> View:
        if (view := self.view) is None:
            raise Refused("You are not at a table.")
        return view

    def _finished_game(self) -> FinishedGame:
        with self._connection.updated:
            if not (view := self._at_table()).over:
                raise Refused("The game is not over yet.")
            return FinishedGame(view, self._table.commit_reveal)

    def _query(self, request: ask.Request, shape: type[T]) -> T:
        answer = self._connection.request(request)
        try:
            return checked(answer, shape)
        except Malformed as nonsense:
            raise ConnectionError(str(nonsense)) from None

    def _fetch_replay(self, table: int) -> Replay:
        with self._replay_lock:
            return fetch_replay(
                lambda more: self._query(ask.GetReplay(table, more), notices.ReplayPage)
            )
