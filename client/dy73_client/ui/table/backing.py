"""Backing a winner at the party's table: who may, who has, and the keys that do it.

The party's listing can say that someone is out before the board has shown it. So each listing waits
until the playback has reached the view that it came with.
"""

import math
import time
from collections import deque
from functools import partial
from itertools import groupby

from dy73.party import PartyListing
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.hints import Hint, Hints
from dy73_client.ui.kit.keys import command
from dy73_client.ui.kit.theme import GOLD
from dy73_client.ui.session.client_session import ClientSession
from dy73_client.ui.session.members import SHORT_NAME
from dy73_client.ui.table.backing_strip import SEAT_KEYS, Offer, draw_backers, draw_offer
from dy73_client.ui.table.playback import Playback

GUARD_SECONDS = 0.8  # a key this soon after the offer appears was meant for the game
# A player who goes out has little time to back, so the moves that lead up to it are shown faster,
# and are skipped if they still take too long.
HURRIED_PACE, LONGEST_DELAY = 0.4, 5.0
NEWS_SECONDS = 4.5  # how long a new line of the feed keeps a single row to itself
BUTTON_COLUMNS = 15  # for a name on the big button


class Backing:
    def __init__(self, session: ClientSession, playback: Playback) -> None:
        self._session = session
        self._playback = playback
        self._latest: PartyListing | None = None
        self._waiting: deque[tuple[int, PartyListing]] = deque()  # each with its view's `seq`
        self._shown: PartyListing | None = None
        self._backs: dict[str, str] = {}  # by the backer's name
        self._delayed_since: float | None = None  # while an animation holds the offer up
        self._guarded_until = math.inf  # infinite while the offer is out of sight
        self._announced = False  # whether the bell has rung for the offer
        self._tapped: int | None = None  # the seat whose name a finger has selected

    def update(self, now: float, in_sight: bool) -> float | None:
        """Follow the party's news. `in_sight` is False while another screen covers the table."""
        self._take_news()
        self._catch_up()
        if not (_backers(self._latest) and not _backers(self._shown) and self._playback.view.mine):
            self._delayed_since = None
        elif self._delayed_since is None:
            self._delayed_since = now
        elif now >= self._delayed_since + LONGEST_DELAY:
            self._playback.skip()
            self._catch_up()
        if not (in_sight and self._offered):
            self._guarded_until = math.inf
        elif self._guarded_until == math.inf:
            self._guarded_until = now + GUARD_SECONDS
            if not self._announced:
                self._announced = True
                self._session.app.beep()
        return None if self._delayed_since is None else self._delayed_since + LONGEST_DELAY

    @property
    def pace(self) -> float:
        """What the length of every animation is to be multiplied by."""
        return 1 if self._delayed_since is None else HURRIED_PACE

    def _take_news(self) -> None:
        # In this order, so that the view is never older than the listing.
        party, view = self._session.player.party_news, self._session.player.view
        here = view and view.party and view.table == self._playback.view.table and not view.over
        if not (party and view and here and party["under_way"]):
            self._latest = None
        elif party is not self._latest:
            self._latest = party
            self._waiting.append((view.seq, party))
            # That a watcher backs someone gives nothing away, and nor does our own choice.
            self._note_backs(party, ignoring=set(view.seats) - set(party["mine"]))

    def _catch_up(self) -> None:
        while self._waiting and self._waiting[0][0] <= self._playback.view.seq:
            party = self._waiting.popleft()[1]
            self._note_backs(party, ignoring=set())
            self._shown = party

    def _note_backs(self, party: PartyListing, ignoring: set[str]) -> None:
        """Note each new backer, and announce those who chose after this screen opened."""
        for member in party["members"]:
            name, chosen = member["name"], member["backs"]
            if chosen and name not in self._backs and name not in ignoring:
                self._backs[name] = chosen
                if self._shown:
                    self._playback.feed.tell(f"{name} backs {chosen} to win.", GOLD)

    @property
    def _offered(self) -> list[int]:
        """The seats that can be backed from this device now."""
        playback, shown = self._playback, self._shown
        if not (shown and set(_backers(shown)) & set(_backers(self._latest))):
            return []
        # Someone else at this device may still be playing, and need the same keys.
        view, board = playback.view, playback.board
        if view.actions and (playback.holds_up_play or board.captures(SEAT_KEYS[0])):
            return []
        return [seat for seat, name in enumerate(view.seats) if name in shown["contenders"]]

    @property
    def pick(self) -> int | None:
        """The seat that is backed from this device."""
        mine, seats = self._shown["mine"] if self._shown else [], self._playback.view.seats
        chosen = [self._backs.get(name) for name in mine]
        return next((seats.index(name) for name in chosen if name in seats), None)

    @property
    def only_watching(self) -> bool:
        """Whether this device has no seat, or is seen to be out of the party's game."""
        view, shown = self._playback.view, self._shown
        contenders = shown["contenders"] if shown and shown["contenders"] else view.seats
        return not any(view.seats[seat] in contenders for seat in view.mine)

    def draw(self, canvas: Canvas) -> Canvas:
        """Draw the offer, or else who backs whom, on the top rows. Return the other rows."""
        board, shown = self._playback.board, self._shown
        if not shown:
            return canvas
        if seats := self._offered:
            backers = _backers(shown)
            who = backers[0] if len(shown["mine"]) > len(backers) else None
            is_out = backers[0] in board.view.seats
            offer = Offer(seats, who, is_out, self._tapped)
            return draw_offer(canvas, board, offer, self._tap)
        if canvas.height == 1 and board.feed.latest(NEWS_SECONDS):
            return canvas
        return draw_backers(canvas, board, shown, self._backs)

    def _tap(self, seat: int) -> str:
        self._tapped = seat
        return SEAT_KEYS[seat]

    def hints(self) -> Hints:
        """Return the hints for the offer, or none if there is no offer."""
        if not (seats := self._offered):
            return []
        board, keys = self._playback.board, [SEAT_KEYS[seat].upper() for seat in seats]
        names = [board.seats.name(seat, SHORT_NAME) for seat in seats]
        runs = [list(run) for _, run in groupby(keys, str.isdigit)]
        span = " ".join(run[0] if len(run) == 1 else f"{run[0]}-{run[-1]}" for run in runs)
        # In real time the offer may have one row, with no room to say what is at stake.
        stake = ", for a point" if self._playback.real_time and not board.look.touch else ""
        anyone = Hint(span, f"back a winner{stake}", choices=tuple(map(Hint, keys, names)))
        if not self.only_watching:  # the big button is the game's
            return [anyone]
        if self._tapped is None or self._tapped not in seats or not board.look.touch:
            return [anyone._replace(main=True)]
        words = f"back {board.seats.name(self._tapped, BUTTON_COLUMNS)}"
        return [
            Hint(SEAT_KEYS[self._tapped], words, main=True),
            anyone._replace(words="back another"),
        ]

    def press(self, key: str) -> bool:
        """Handle the key if it stands for a seat to back, and return whether it did.

        Someone who only watches may ask even with no offer, to be told why there is none.
        """
        playback, session, offered = self._playback, self._session, self._offered
        names = dict(zip(SEAT_KEYS, playback.view.seats, strict=False))
        in_vain = self._latest and self._latest["contenders"] and not _backers(self._latest)
        wondering = in_vain and self.only_watching and not playback.board.captures(key)
        if command(key) not in names or not (offered or wondering):
            return False
        if offered and (now := time.perf_counter()) < self._guarded_until:
            self._guarded_until = now + GUARD_SECONDS  # they may be pressing it again and again
        elif not session.attempt(partial(session.player.back, names[command(key)])):
            playback.skip()  # the reason may be a move that has yet to be shown
        return True


def _backers(party: PartyListing | None) -> list[str]:
    """Return those at this device who may back someone."""
    if not party:
        return []
    return [m["name"] for m in party["members"] if m["may_back"] and m["name"] in party["mine"]]
