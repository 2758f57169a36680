"""`dy73 join` with no invite: the servers nearby, and their codes."""

from dy73.invite import EXAMPLE, parse_code, parse_invite
from dy73_client.ui.kit.app import App, Quit
from dy73_client.ui.kit.dialogs import Ask, Busy, Choice
from dy73_client.ui.kit.widgets import Item

TITLE = "Join a friend"
SEARCH_SECONDS = 2.5
LISTENING = "Listening for servers on this network…"
AGAIN, TYPE = "look again", "type"


def _search() -> list[Item[str]]:
    from dy73_client.local.nearby import find_servers

    try:
        return [
            Item(found.name, found.address, found.address) for found in find_servers(SEARCH_SECONDS)
        ]
    except OSError:
        return []


def find_invite(app: App) -> str:
    while servers := app.wait(app.start(_search, in_order=False), Busy(TITLE, LISTENING)).result():
        items = [*servers, Item("Look again", AGAIN), Item("Type an invite", TYPE)]
        address = app.show(Choice(app, TITLE, "I can hear these servers nearby.", items))
        if address is None:
            raise Quit
        if address == TYPE:
            return ask_for_invite(app, "")
        if address != AGAIN:
            question = "What is the code? It is the end of the invite on the host's screen."
            if code := app.show(Ask(app, TITLE, question, 400, _code_in)):
                return f"{address}/{code}"
    return ask_for_invite(
        app, "I found no server nearby. None is running, or this network blocks multicast.\n"
    )


def ask_for_invite(app: App, preamble: str, typed: str = "") -> str:
    question = f"{preamble}Type the invite from the host's screen. It looks like {EXAMPLE}"
    ask = Ask(app, TITLE, question, 400, lambda text: str(parse_invite(text)))
    ask.editor.set(typed)
    if invite := app.show(ask):
        return invite
    raise Quit


def _code_in(text: str) -> str:
    return parse_code(text.rpartition("/")[2])
