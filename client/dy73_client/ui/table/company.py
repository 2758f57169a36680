"""Opening a table, and asking who shall sit at it."""

from functools import partial

from dy73.text import COMPUTER_NAME, MAX_NAME, checked_name
from dy73_client.ui.kit.app import App
from dy73_client.ui.kit.dialogs import Ask, Choice
from dy73_client.ui.kit.widgets import Item
from dy73_client.ui.session.visit import Visit
from dy73_client.ui.table.game_entry import Company, GameEntry, Other, Setup


def open_table(visit: Visit, game: GameEntry, setup: Setup) -> bool:
    """Open it and fill it. Returns whether the player is now at it."""
    company = _ask(visit.app, game, setup) if setup.company is None else setup.company
    player, seconds = visit.player, visit.app.settings.turn_seconds
    if company is None or not visit.attempt(
        partial(player.open, game.outline.name, turn_seconds=seconds, **setup.options)
    ):
        return False
    seated = all(
        visit.attempt(
            partial(player.add_guest, who) if isinstance(who, str) else player.add_computer
        )
        for who in company
        if who is not Other.FRIEND
    )
    visit.catch_up()
    if seated and Other.FRIEND not in company:
        visit.attempt(player.start)
    return True


def _ask(app: App, game: GameEntry, setup: Setup) -> Company | None:
    fewest, most = game.outline.seat_range(setup.options)
    if game.outline.drop_in or most == 1:
        return []
    numbers = [Item(f"{n} players" if n > 1 else "1 player", n) for n in range(fewest, most + 1)]
    while count := setup.players or app.show(
        Choice(app, game.title, "How many are playing, counting you?", numbers)
    ):
        if (company := _ask_who(app, game, count)) is not None or setup.players:
            return company
    return None


def _ask_who(app: App, game: GameEntry, count: int) -> Company | None:
    company: Company = []
    while (number := len(company) + 2) <= count:
        choices: list[Item[Other | str]] = [Item(COMPUTER_NAME, Other.COMPUTER, "that is me")]
        if 1 + sum(isinstance(who, str) for who in company) < game.most_at_keyboard:
            choices.append(Item("A guest at this keyboard", "guest"))
        choices.append(Item("A friend on the network", Other.FRIEND, "they sit last"))
        question = f"You are player 1. Who is player {number}?"
        who = app.show(Choice(app, game.title, question, choices))
        if who is None and not company:
            return None
        if who is None:
            company.pop()
        elif isinstance(who, Other):
            company.append(who)
        elif name := app.show(
            Ask(app, game.title, f"What is player {number} called?", MAX_NAME, checked_name)
        ):
            company.append(name)
    return company
