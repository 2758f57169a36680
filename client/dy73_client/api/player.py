"""`Player`: one person, or one bot, at a DY-73 server."""

import os
import secrets
import threading
import time
from collections.abc import Callable, Sequence
from operator import is_
from typing import Any, Self, TypeVar

from dy73 import notices
from dy73 import requests as ask
from dy73.invite import InviteError, find_invite
from dy73.notices import (
    ChatLine,
    FinishedListing,
    LobbyListing,
    PlayerListing,
    Reachability,
    ReplayPage,
    Rivalry,
    SaveListing,
    SeatRequest,
    Standing,
    TableListing,
)
from dy73.party import PartyListing
from dy73.proof import token_hash
from dy73.record import GameRecord
from dy73.refusal import Refused
from dy73.wire.shapes import Malformed, checked
from dy73_client.api.client_state import ClientState
from dy73_client.api.commit_reveal import CommitRevealClient
from dy73_client.api.connection import Connection
from dy73_client.api.finished_game import Fairness, FinishedGame
from dy73_client.api.replay import Replay, fetch_replay
from dy73_client.api.view import View

__all__ = ["Player", "Refused", "View"]

T = TypeVar("T")
REVEAL_SECONDS = 2.5  # longer than a server waits for everyone's commitment


class Player:
    """Connects at once, stays connected while its owner thinks, and reconnects by itself.

    A request that is turned down raises `Refused`. One that gets no word from the server for
    `patience` seconds raises `ConnectionError`; it may still have been made, and `view` will tell.
    `host_key` unlocks the host's controls, and `records` is a folder for `save_record()`.
    `on_news` is called from the connection's thread with every view, and after any other news.
    `claim` says what to do if `name` is that of someone who is not connected. By default this
    player is taken for them. With "ask", `Refused` brings the question, for "yes" or "no".
    """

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
        self._one_replay_at_a_time = threading.Lock()  # the server keeps one place for each player
        report = on_news or (lambda view: None)
        folder = None if records is None else os.fspath(records)
        self._heard = heard = ClientState(
            lambda: CommitRevealClient(folder, token_hash(self.token).hex()),
            lambda request: self._connection.tell(request),
            self._fetch_replay,
            report,
        )
        run = secrets.randbits(62)
        hello = ask.Hello(ask.PROTOCOL, "", name, host_key, run, False, ask.EDITION, claim)
        self._connection = Connection(
            address, door, hello, self.token, patience, heard.hear, lambda: report(self.view)
        )
        self._connection.open()

    def close(self) -> None:
        """Disconnect, keeping the seat."""
        with self._connection.news:  # going with a secret half given would put the dice in doubt
            self._connection.news.wait_for(self._owes_nothing, REVEAL_SECONDS)
        self._connection.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def view(self) -> View | None:
        """The table as it is now, or None away from one."""
        with self._connection.news:  # never half way through a batch of steps
            return self._heard.view

    @property
    def chat(self) -> list[ChatLine]:
        return self._heard.chat

    @property
    def last_game(self) -> FinishedGame | None:
        """The latest to end, of the games that it was in."""
        return self._heard.last_game

    @property
    def seat_requests(self) -> list[SeatRequest]:
        """Those that it has made, or may answer."""
        return self._heard.seat_requests

    @property
    def connected(self) -> bool:
        return self._connection.connected or self._connection.redialling

    @property
    def trouble(self) -> str:
        """Why it is not connected; empty while it is."""
        return "" if self.connected else str(self.ended or self._connection.trouble)

    @property
    def stopped_by_host(self) -> bool:
        """Whether the server was stopped on purpose. It reconnects if the server returns."""
        return self._connection.stopped_by_host

    @property
    def ended(self) -> Exception | None:
        """What stopped it for good. Until then it keeps trying to reconnect."""
        return self._connection.ended

    @property
    def joined_with(self) -> str:
        """The invite that it dials: the address that it was given, and the current code."""
        return str(self._connection.invite)

    @property
    def name(self) -> str:
        """As everyone on the server sees it: numbered, if it is someone else's."""
        return self._welcome.name

    @property
    def invite(self) -> str:
        """The server's current invite."""
        return self._welcome.invite

    @property
    def edition(self) -> int:
        """The server's."""
        return self._welcome.edition

    @property
    def round_trips(self) -> tuple[float, ...]:
        """The seconds that its latest pings took, oldest first."""
        return self._connection.round_trips.seconds

    @property
    def pings(self) -> dict[str, int]:
        """Milliseconds, by name, for those seated at its table or in its party."""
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
        """Get up. In a running game DY-73 plays the seat, until `join()` takes it back."""
        self._connection.request(ask.Leave())

    def add_computer(self) -> None:
        """Seat DY-73. In the party, keep it in every game that has room."""
        self._connection.request(ask.AddComputer())

    def add_guest(self, name: str, claim: ask.Claim = "assume") -> None:
        """Seat someone who shares this client. In the party, they become a member."""
        self._connection.request(ask.AddGuest(name, claim))

    def give_seat(self, name: str, agreed: bool = True) -> None:
        """Answer one of `seat_requests`: someone wants their seat, from another device."""
        self._connection.request(ask.GiveSeat(name, agreed))

    def start(self) -> None:
        self._connection.request(ask.Start())

    def act(self, action: str, *, seat: int | None = None, seen: View | None = None) -> None:
        """Returns once the action is journalled and `view` shows it.

        `seat` says which of this client's seats acts, where several could. With `seen`, a turn
        is refused if the game has moved on since that view.
        """
        view = seen or self._at_table()
        try:
            self._connection.request(ask.Act(view.table, view.step, action, seat))
        except Refused as refusal:
            # A view without actions offered no choice to go stale: it had only yet to catch up.
            now = self.view
            if (
                refusal.code != "stale"
                or seen
                or view.actions
                or not now
                or now.table != view.table
            ):
                raise
            self.act(action, seat=seat, seen=now)

    def steer(self, action: str, *, seat: int | None = None, tick: int | None = None) -> None:
        """Like `act`, but it does not wait, and a key that cannot be sent now is dropped.

        With `tick`, a snake turns in the move that brings `state["tick"]` to it, or as soon after.
        """
        if (view := self.view) and tick is None:
            self._connection.tell(ask.Act(view.table, view.step, action, seat))
        elif view and tick is not None:
            self._connection.tell(ask.Steer(view.table, tick, action, seat))

    def pause(self, paused: bool = True) -> None:
        """Stop or restart the clock of a game that only this client plays."""
        self._connection.request(ask.Pause(paused))

    def hurry(self) -> None:
        """Run the rest of a round fast, once only DY-73's snakes are left in it."""
        self._connection.request(ask.Hurry())

    def rematch(self) -> None:
        """Ask to play again. `view` moves to the new table when the company is ready."""
        self._connection.request(ask.Rematch())

    def wait(self, condition: Callable[[View], object], timeout: float = 10) -> View:
        """The first current view that meets the condition, or `TimeoutError`."""
        deadline = time.perf_counter() + timeout
        while True:
            with self._connection.news:
                view, known = self._heard.view, self._news()
            if view and condition(view):
                return view
            with self._connection.news:
                while all(map(is_, known, self._news())):
                    if self._connection.ended:
                        raise self._connection.ended
                    if not self._connection.news.wait(min(deadline - time.perf_counter(), 3600)):
                        break
            if time.perf_counter() >= deadline:
                raise TimeoutError(f"No view met the condition within {timeout} seconds.")

    def say(self, text: str) -> None:
        """To an ordinary table, or else to the lobby and the party. It all gathers in `chat`."""
        self._connection.request(ask.Say(text))

    # The party

    def join_party(self) -> None:
        """Also goes to the game that the party is playing, if it is playing one."""
        self._connection.request(ask.JoinParty())

    def leave_party(self) -> None:
        """With any guests. Their points are kept, should they come back during the leg."""
        self._connection.request(ask.LeaveParty())

    def vote(self, game: str | None, **options: Any) -> None:
        """For the next game; None takes it back. When the vote carries, `view` moves there."""
        self._connection.request(ask.Vote(game, options))

    def sit_out(self, out: bool = True) -> None:
        """Watch the next games without being waited for. A vote ends it."""
        self._connection.request(ask.SitOut(out))

    def dismiss(self, name: str) -> None:
        """Undo `add_guest` or `add_computer` in the party."""
        self._connection.request(ask.Dismiss(name))

    def stand_in(self, seen: View | None = None) -> None:
        """Have DY-73 take the turn of a member who is away."""
        view = seen or self._at_table()
        self._connection.request(ask.StandIn(view.table, view.step))

    def party(self) -> PartyListing:
        return self._query(ask.GetParty(), PartyListing)

    @property
    def party_news(self) -> PartyListing | None:
        """What `party()` would give, as the server last told its members. None outside it."""
        with self._connection.news:
            return self._heard.party

    # The server's lists

    def lobby(self) -> LobbyListing:
        return self._query(ask.GetLobby(), LobbyListing)

    @property
    def lobby_changes(self) -> int:
        """Grows whenever the last `lobby()` may be out of date."""
        return self._heard.lobby_changes

    def tables(self) -> list[TableListing]:
        return self.lobby()["tables"]

    def players(self) -> list[PlayerListing]:
        return self.lobby()["players"]

    def saves(self) -> list[str]:
        """The names of the Bingo files, newest first."""
        return [save["file"] for save in self.save_details()]

    def save_details(self) -> list[SaveListing]:
        return self._query(ask.GetSaves(), list[SaveListing])

    def leaderboard(self) -> list[Standing]:
        return self._query(ask.GetLeaderboard(), list[Standing])

    def head_to_head(self, name: str | None = None) -> list[Rivalry]:
        return self._query(ask.GetHeadToHead(name or self.name), list[Rivalry])

    def finished(self, before: int | None = None) -> list[FinishedListing]:
        """Fifty finished games, the latest table first; `before` gives those with lower ids."""
        return self._query(ask.GetFinished(before), list[FinishedListing])

    def replay(self, table: int) -> Sequence[View]:
        """A watcher's view of a finished game after each step, and then of its result.

        It is a list, unless the game is too long for all its views to be held at once.
        """
        replay = self._fetch_replay(table)
        return list(replay) if replay.short else replay

    # Verifiable dice

    def fairness(self) -> Fairness:
        """Whether the finished game, played again from its secrets, goes as it was shown."""
        return self._finished_game().fairness()

    def record(self) -> GameRecord:
        """What this client was shown of the finished game. As JSON, `verify` can check it."""
        return self._finished_game().record()

    def save_record(self) -> str | None:
        """Write `record()` into the `records` folder, if one was given. Returns the path.

        Raises `OSError` if the folder cannot take it. Other threads may use the player meanwhile.
        """
        return self._finished_game().save_record()

    # The host's controls

    def replace_invite(self) -> str:
        """Those who are connected stay. The old invite stops working."""
        self._connection.request(ask.ReplaceInvite())
        return self.invite

    def remove_player(self, name: str) -> None:
        """If they are connected, the invite is replaced too."""
        self._connection.request(ask.RemovePlayer(name))

    @property
    def ways_in(self) -> Reachability | None:
        """How friends can get in, as the server last told its host. None for anyone else."""
        return self._heard.ways

    def open_network(self) -> None:
        """Have a server on loopback listen on this machine's network too."""
        self._connection.request(ask.OpenNetwork())

    def open_door(self) -> None:
        """Let friends in by ssh."""
        self._connection.request(ask.OpenDoor())

    def use_relay(self, relay: str | None) -> None:
        """None stops. The server keeps trying, and `ways_in` tells how it fares."""
        self._connection.request(ask.UseRelay(relay))

    def close_table(self, table: int) -> None:
        """The opener may also close a dice table, or one where nobody else plays."""
        self._connection.request(ask.CloseTable(table))

    # Inside

    @property
    def _welcome(self) -> notices.Welcome:
        assert self._connection.welcome is not None
        return self._connection.welcome

    def _news(self) -> tuple[object, ...]:
        return self._heard.view, self.chat, self._heard.party, self.seat_requests

    def _owes_nothing(self) -> bool:
        view = self._heard.view
        starting = self.connected and view is not None and view.stage == "starting"
        return not (starting and self._heard.witness.owes_its_secret)

    def _at_table(self) -> View:
        if (view := self.view) is None:
            raise Refused("You are not at a table.")
        return view

    def _finished_game(self) -> FinishedGame:
        with self._connection.news:
            if not (view := self._at_table()).over:
                raise Refused("The game is not over yet.")
            return FinishedGame(view, self._heard.witness, self._fetch_replay)

    def _query(self, request: ask.Request, shape: type[T]) -> T:
        answer = self._connection.request(request)
        try:
            return checked(answer, shape)
        except Malformed as nonsense:
            raise ConnectionError(str(nonsense)) from None

    def _fetch_replay(self, table: int) -> Replay:
        with self._one_replay_at_a_time:
            return fetch_replay(lambda more: self._query(ask.GetReplay(table, more), ReplayPage))
