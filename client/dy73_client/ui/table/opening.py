"""Opens a table and fills its seats, asking the player who is to take each."""

from functools import partial

from dy73.refusal import Refused
from dy73.text import COMPUTER_NAME
from dy73_client.ui.kit.app import App
from dy73_client.ui.kit.dialogs import Choice
from dy73_client.ui.kit.theme import SMALL_TABLE, Look
from dy73_client.ui.kit.widgets import Item
from dy73_client.ui.session.client_session import ClientSession
from dy73_client.ui.session.names import NAME_CLASH, ask_for_another_name, ask_if_same, ask_name
from dy73_client.ui.table.game_entry import GameEntry, Others, Setup


def open_table(session: ClientSession, game: GameEntry, setup: Setup) -> bool:
    """Open a table and fill its seats. Return whether the player is now at it."""
    must_ask = setup.others is None and not setup.to_waiting_room
    others = _ask_for_others(session.app, game, setup) if must_ask else setup.others or []
    player, seconds = session.player, session.app.settings.turn_seconds
    if seconds and not game.outline.turn_based:  # the setting can only turn such a timer off
        seconds = None
    if others is None or not session.attempt(
        partial(player.open, game.outline.name, turn_seconds=seconds, **setup.options)
    ):
        return False
    seated = all(
        _seat_guest(session, guest) if guest else session.attempt(player.add_computer)
        for guest in others
    )
    session.skip_to_latest_view()
    if seated and not setup.to_waiting_room:
        session.attempt(player.start)
    return True


def where_guests_sit(look: Look) -> str:
    return "on this device" if look.touch else "at this keyboard"


def add_guest(session: ClientSession) -> None:
    """Ask for a guest's name, and add them to the player's table or party."""
    if name := ask_name(session.app, None, "What is your guest's name?", "Their name"):
        _seat_guest(session, name)


def _seat_guest(session: ClientSession, name: str) -> bool:
    """Add the guest, and return whether that worked.

    If someone who is absent has the name, the guest is asked whether they are that person.
    """

    def add_or_get_question() -> str:
        try:
            session.player.add_guest(name, "ask")
        except Refused as refusal:
            if refusal.code != NAME_CLASH:
                raise
            return str(refusal)
        return ""

    question = session.fetch(add_or_get_question)  # None if the request failed
    if not question:
        return question is not None
    if same := ask_if_same(session.app, None, question):
        return session.attempt(partial(session.player.add_guest, name, "yes"))
    other = None if same is None else ask_for_another_name(session.app, None, name)
    return other is not None and _seat_guest(session, other)


def needs_others(game: GameEntry, setup: Setup) -> bool:
    """Return whether the players must be chosen before the game starts."""
    return not game.outline.drop_in and game.outline.seat_range(setup.options)[1] > 1


def _ask_for_others(app: App, game: GameEntry, setup: Setup) -> Others | None:
    if not needs_others(game, setup):
        return []
    if setup.players:
        return _ask_who(app, game, setup.players)
    fewest, most = game.outline.seat_range(setup.options)
    numbers = [Item(f"{n} players" if n > 1 else "1 player", n) for n in range(fewest, most + 1)]
    question = "How many are playing, counting you?"
    while count := app.show(Choice(app, game.title, question, numbers)):
        if (others := _ask_who(app, game, count)) is not None:
            return others
    return None


def _ask_who(app: App, game: GameEntry, count: int) -> Others | None:
    """Ask who takes each seat. Esc goes back a seat, and from the first it returns None."""
    others: Others = []
    guest = Item(f"A guest {where_guests_sit(app.look)}", "guest")
    while (number := len(others) + 2) <= count:
        players = [Item(COMPUTER_NAME, "computer", "that is me"), guest]
        seats_left = count - number + 1
        if game.outline.seats[1] > SMALL_TABLE and seats_left > 1:
            players.insert(0, Item(f"{COMPUTER_NAME} in every free seat", "the rest"))
        room_for_guest = 1 + sum(map(bool, others)) < game.seats_per_device(app.look)
        question = f"You are player 1. Who is player {number}?"
        who = app.show(Choice(app, game.title, question, players)) if room_for_guest else "computer"
        if who is None and not others:
            return None
        if who is None:
            others.pop()
        elif who == "computer":
            others.append(None)
        elif who == "the rest":
            others += [None] * seats_left
        elif name := ask_name(app, game.title, f"What is player {number} called?", "Their name"):
            others.append(name)
    return others
