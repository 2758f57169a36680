"""From choosing a game to getting up from it: set-up, the table, and playing again."""

from functools import partial

from dy73.text import COMPUTER_NAME, MAX_NAME, checked_name
from dy73_client.api.view import View
from dy73_client.ui.games import BOARDS
from dy73_client.ui.kit.dialogs import Ask, Choice
from dy73_client.ui.kit.widgets import Item
from dy73_client.ui.session.visit import DEBUGGING, Visit
from dy73_client.ui.table.board import Board, Options
from dy73_client.ui.table.live import LiveTable
from dy73_client.ui.table.waiting_room import WaitingRoom

COMPUTER, GUEST, FRIEND = "computer", "guest", "friend"
# What a board raises when a server's state or events are not what its game should have.
NONSENSE = (LookupError, TypeError, ValueError, AttributeError, ArithmeticError)


def play(visit: Visit, kind: type[Board], with_company: bool = False) -> None:
    while (options := kind.set_up(visit)) is not None:
        if _open(visit, kind, options, at_once=kind.one_enter and not with_company):
            finished = sit(visit)
            if finished:
                return
        if not kind.has_own_menu:
            return


def sit(visit: Visit) -> bool:
    """Show whatever table the player is at, until they get up. Returns whether it had ended."""
    while True:
        if not visit.views:
            visit.catch_up()
        view = visit.views.popleft()
        if view is None:
            if visit.player.view:
                continue
            visit.app.notify("The table has been closed.")
            return True
        try:
            staying = _show(visit, view)
        except NONSENSE:
            if DEBUGGING:
                raise
            staying = _after_nonsense(visit)
        if not staying:
            last = visit.player.view
            if last:
                visit.attempt(visit.player.leave)
            return last is None or last.over


def _show(visit: Visit, view: View) -> bool:
    kind = BOARDS[view.game]
    if not view.started:
        return not view.over and visit.app.show(WaitingRoom(visit, kind, view))
    table = LiveTable(visit, kind, view)
    while (outcome := visit.app.show(table)) == "again":
        if _play_again(visit, kind, table.view):
            return True
    return outcome == "moved"


def _after_nonsense(visit: Visit) -> bool:
    """The seat is kept unless the player gives it up: the fault may be this client's."""
    question = "I cannot make sense of this table. The server may have a newer version of DY-73."
    choices = [Item("Leave the table", "leave"), Item("Try again", "again"), Item("Quit", "quit")]
    choice = visit.app.show(Choice(visit.app, "Oh dear", question, choices))
    if choice == "quit":
        visit.app.quit()
    visit.catch_up()
    return choice != "leave"


def _play_again(visit: Visit, kind: type[Board], last: View) -> bool:
    def ask(question: str) -> bool | None:
        return visit.app.show(
            Choice(visit.app, kind.title, question, [Item("Yes", True), Item("No", False)])
        )

    same_number = ask("Again! With the same number of players?")
    same_names = same_number and ask("And with the same names?")
    if same_names is None:
        return False
    if same_names:
        return visit.attempt(visit.player.rematch)
    return _open(visit, kind, {}, count=len(last.seats) if same_number else None)


def _open(
    visit: Visit,
    kind: type[Board],
    options: Options,
    at_once: bool = False,
    count: int | None = None,
) -> bool:
    """Open a table and fill it. Returns whether the player is now at it."""
    fewest, most = kind.seat_range(options)
    company: list[tuple[str, str]] | None
    if at_once:
        company = [(COMPUTER, "")]
    elif kind.open_house or most == 1:
        company = []
    elif "load" in options:  # a saved game has its seats already
        company = [(FRIEND, "")]
    else:
        company = _ask_for_company(visit, kind, fewest, most, count)
    player, seconds = visit.player, visit.app.settings.turn_seconds
    if company is None or not visit.attempt(
        partial(player.open, kind.name, turn_seconds=seconds, **options)
    ):
        return False
    seated = all(
        visit.attempt(player.add_computer if who == COMPUTER else partial(player.add_guest, name))
        for who, name in company
        if who != FRIEND
    )
    visit.catch_up()
    if seated and (FRIEND, "") not in company:
        visit.attempt(player.start)
    return True


def _ask_for_company(
    visit: Visit, kind: type[Board], fewest: int, most: int, count: int | None
) -> list[tuple[str, str]] | None:
    app = visit.app
    numbers = [Item(f"{n} players" if n > 1 else "1 player", n) for n in range(fewest, most + 1)]
    count = count or app.show(
        Choice(app, kind.title, "How many are playing, counting you?", numbers)
    )
    company: list[tuple[str, str]] = []
    while count and len(company) + 1 < count:
        number = len(company) + 2
        choices = [Item(COMPUTER_NAME, COMPUTER, "that is me")]
        if 1 + sum(who == GUEST for who, _ in company) < kind.most_at_keyboard:
            choices.append(Item("A guest at this keyboard", GUEST))
        choices.append(Item("A friend on the network", FRIEND, "we wait, and they sit last"))
        who = app.show(
            Choice(app, kind.title, f"You are player 1. Who is player {number}?", choices)
        )
        if who is None and not company:
            return None
        if who is None:
            company.pop()
        elif who != GUEST:
            company.append((who, ""))
        elif name := app.show(
            Ask(app, kind.title, f"What is player {number} called?", MAX_NAME, checked_name)
        ):
            company.append((who, name))
    return company if count else None
