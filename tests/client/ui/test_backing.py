"""Backing a winner at the party's table, by a watcher and by a player who is out."""

import itertools
import time

import pytest

from dy73_client.ui.games.catalogue import GAMES
from dy73_client.ui.kit.clock import AnimationClock
from dy73_client.ui.kit.device.browser.buttons import controls_for
from dy73_client.ui.kit.theme import Look
from dy73_client.ui.screens.party.party_room import PartyRoom
from dy73_client.ui.table import backing, backing_strip
from dy73_client.ui.table.live import LiveTable
from dy73_server import Server, limits
from tests.client.ui.gallery import drawn, session_with
from tests.client.ui.parties.backing import watching
from tests.harness import begin

INVITED = "ack a winner"
TOUCH = Look(touch=True)


@pytest.fixture
def session(server, closing):
    session = session_with(server, "Wes")
    closing(session.player)
    session.app.on_top = lambda screen: True
    session.app.drop_keys = lambda: None
    session.notices = []
    session.app.notify = session.notices.append
    return session


@pytest.fixture
def members(server, connect):
    def join(*names):
        players = [connect(server, name) for name in names]
        for player in players:
            player.join_party()
        return players

    return join


@pytest.fixture
def unguarded(monkeypatch):
    monkeypatch.setattr(backing, "GUARD_SECONDS", 0)


def shown(table, size=(80, 24), look=None, later=0.0):
    table.session.player.party()  # so that it has heard what the others did
    table.update(time.perf_counter() + later)
    return drawn(table, size, look).text()


def backs(player):
    return {m["name"]: m["backs"] for m in player.party()["members"] if m["backs"]}


def seated(session, others, game, **options):
    session.player.join_party()
    view = begin([session.player, *others], game, **options)
    session.views.clear()
    return LiveTable(PartyRoom(session), GAMES[game].played_with(view.options), view)


@pytest.mark.parametrize("game", ["liars-dice", "snake", "bingo", "earthling"])
def test_a_watcher_backs_with_one_key_and_follows_their_pick(game, session, members, unguarded):
    seats = begin(members("Ada", "Bo", "Cy"), game).seats
    table = watching(session)
    for size in (80, 24), (44, 30), (160, 45):
        assert INVITED in shown(table, size)
    table.press("2")
    assert backs(session.player) == {"Wes": seats[1]}
    assert f"Wes backs {seats[1]} to win." in shown(table, (160, 45))
    table._playback.feed.clear()  # in Snake, news takes the row
    for size in (80, 24), (44, 30), (160, 45):
        text = shown(table, size)
        assert f"You back {seats[1]}" in text and INVITED not in text
    assert "7-0 cheer" in shown(table)
    table.press("1")
    assert session.notices == ["You have already backed someone in this game."]


def test_the_twelfth_seat_has_a_key_and_a_button(session, members, unguarded):
    devices = members("Ada", "Bo")
    for number in range(10):
        devices[number % 2].add_guest(f"Guest {number}")
    seats = begin(devices, "cheese-mine").seats
    table = watching(session)
    shown(table, (44, 30), TOUCH)
    choices = controls_for(tuple(table.hints())).buttons["main"].choices
    assert [choice.label for choice in choices] == seats
    assert not {choice.key for choice in choices} & set("7890tp?")
    table.press(choices[-1].key)
    assert backs(session.player) == {"Wes": seats[11]}


def test_every_snake_is_offered_in_the_smallest_windows(session, members):
    seats = begin(members(*(f"{letter}{'x' * 23}" for letter in "ABCDEF")), "snake").seats
    table = watching(session)
    for size in (80, 24), (44, 30):
        offer = shown(table, size).partition(INVITED)[2]
        assert all(f" {key} {name[:3]}" in offer for key, name in enumerate(seats, 1))


def test_a_finger_on_a_name_only_puts_it_on_the_big_button(session, members, unguarded):
    begin(members("Ada", "Bo"), "liars-dice")
    table = watching(session)
    rows = shown(table, (44, 30), TOUCH).split("\n")
    y = next(y for y, row in enumerate(rows) if "Ada" in row and "Bo" in row and y > 20)
    frame = drawn(table, (44, 30), TOUCH).metadata
    assert frame.key_at(rows[y].index("Bo"), y, by_finger=True) is None
    button = controls_for(tuple(table.hints())).buttons["main"]
    assert button.label == "back Bo"
    table.press(button.key)
    assert backs(session.player) == {"Wes": "Bo"}


def test_a_key_that_is_pressed_as_the_offer_appears_backs_nobody(session, members, monkeypatch):
    monkeypatch.setattr(backing, "GUARD_SECONDS", 60)
    begin(members("Ada", "Bo"), "liars-dice")
    table = watching(session)
    assert INVITED in shown(table)
    table.press("2")
    assert not backs(session.player) and not session.notices


def test_the_players_see_every_backer_however_many_there_are(session, members):
    table = seated(session, members("Ada"), "liars-dice")
    assert INVITED not in shown(table)
    names = [f"Backer {number}" for number in range(8)]
    for watcher in members(*names):
        watcher.back("Ada")
    shown(table)
    table._playback.feed.clear()
    moments = [AnimationClock(page * backing_strip.PAGE_SECONDS) for page in range(len(names))]
    pages = "".join(drawn(table, (44, 30), clock=clock).text() for clock in moments)
    assert all(f"{name} backs Ada" in pages for name in names)


def knock_out(loser, players):
    """Have the loser make a bid that is nearly sure to be false, until they are out."""
    while loser.name in loser.party()["contenders"]:
        view = loser.view
        turn = next(seat for seat, actions in enumerate(view.seat_actions) if actions)
        mover = next(player for player in players if player.name == view.seats[turn])
        actions = mover.wait(lambda theirs, seq=view.seq: theirs.seq >= seq).actions
        bids = [action for action in actions if action.startswith("bid")]
        mover.act(bids[-1] if mover is loser else bids[0] if bids else actions[0])


@pytest.fixture
def going_out(tmp_path, closing, connect):
    """A table whose player is out on the server, while the board has yet to show it."""
    with Server(tmp_path / "seeded", seed=2) as server:
        session = session_with(server, "Wes")
        closing(session.player)
        session.app.on_top = lambda screen: True
        others = [connect(server, name) for name in ("Ada", "Bo")]
        for player in others:
            player.join_party()
        table = seated(session, others, "liars-dice", dice=1)
        shown(table)
        session.app.settings.animation = "slow"
        knock_out(session.player, [session.player, *others])
        yield table


def test_the_offer_does_not_give_away_that_a_player_is_out(going_out, unguarded):
    assert INVITED not in shown(going_out)
    going_out._playback.skip()
    assert "Quick, back a winner" in shown(going_out)
    seats = going_out.view.seats
    going_out.press(str(1 + seats.index("Bo")))
    assert backs(going_out.session.player) == {"Wes": "Bo"}


def test_a_long_animation_leaves_most_of_the_time_to_back(going_out):
    assert INVITED not in shown(going_out)
    assert INVITED in shown(going_out, later=limits.BACKING_SECONDS / 4)


def test_the_offer_leaves_the_keys_to_someone_at_the_same_device_whose_turn_it_is(
    session, members, unguarded
):
    ada = members("Ada")[0]
    for number in range(3):
        ada.add_guest(f"Friend {number}")
    session.player.join_party()
    for number in range(2):  # one more than there are seats for
        session.player.add_guest(f"Guest {number}")
    table = seated(session, [ada], "liars-dice")
    assert any(m["may_back"] for m in session.player.party()["members"])
    for mover in itertools.islice(turns(ada, session.player), 7):
        is_ours = mover is session.player
        assert (INVITED in shown(table)) != is_ours
        if is_ours:
            table.press("2")
        mover.act(mover.view.actions[0])
    assert not backs(ada)


def turns(*players):
    """Yields the player whose turn it is."""
    while True:
        for player in players:
            player.party()
        yield next(player for player in players if player.view.actions)
