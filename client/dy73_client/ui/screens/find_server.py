"""Finds a server for `dy73 join` with no invite: one joined before, or one on this network."""

from functools import partial

from dy73.invite import EXAMPLE, LONGEST_TEXT, checked_invite, parse_code, parse_invite
from dy73.local.files import UnreadableFile
from dy73_client.local.known import KnownServer, forget_all, known_servers
from dy73_client.local.nearby import find_servers
from dy73_client.ui.kit.app import App, Quit
from dy73_client.ui.kit.dialogs import Ask, Busy, Choice, confirm
from dy73_client.ui.kit.text import format_time, shorten
from dy73_client.ui.kit.widgets import Item

TITLE = "Join a friend"
SEARCH_SECONDS = 2.5
LISTENING = "Listening for servers on this network…"
NONE_NEARBY = "I found no server nearby. None is running, or this network blocks multicast.\n"
LOOK, TYPE, NEW_CODE, FORGET = "look", "type", "new code", "forget"


def find_invite(
    app: App, problem: str = "", failed: KnownServer | None = None
) -> str | KnownServer:
    """Ask which server to join, and return an invite or a server that was joined before.

    If an attempt to rejoin has just failed, `failed` is that server and `problem` says why.
    Raises `Quit` if the player backs out.
    """
    while known := _load_known(app):
        choice = app.show(rejoin_question(app, known, problem, failed))
        if choice is None:
            raise Quit
        if isinstance(choice, KnownServer):
            return choice
        if choice == FORGET:
            _forget(app)
        elif choice == NEW_CODE and failed:
            if typed := _ask_for_code(app, failed.invite.address):
                return failed._replace(invite=parse_invite(typed))
        elif choice == LOOK:
            if invite := _look_nearby(app, known):
                return invite
        elif invite := ask_for_invite(app):
            return invite
    if invite := _look_nearby(app, []):
        return invite
    raise Quit


def rejoin_question(
    app: App, known: list[KnownServer], problem: str, failed: KnownServer | None
) -> Choice[str | KnownServer]:
    items: list[Item[str | KnownServer]] = []
    for server in known:
        label = shorten(server.host or server.invite.address, 24)
        items.append(Item(f"Rejoin {label}", server, format_time(server.time, "%d %b, %H:%M")))
    if failed:
        items.append(Item("Type its new code", NEW_CODE))
    items += [Item("Look on this network", LOOK), Item("Type an invite", TYPE)]
    items.append(Item("Forget these", FORGET))
    return Choice(app, TITLE, problem or "Welcome back. Where to?", items)


def _load_known(app: App) -> list[KnownServer]:
    try:
        return known_servers()
    except UnreadableFile as problem:
        consequence = "so there is nobody to rejoin. It will be kept as .old."
        app.notify(f"servers.json {problem}, {consequence}")
        return []


def _forget(app: App) -> None:
    if confirm(app, "You would need their invites again.", "No, keep them", "Yes, forget them"):
        try:
            forget_all()
        except OSError as error:
            app.notify(f"servers.json cannot be written: {error.strerror}.")


def _search(known: list[KnownServer]) -> list[Item[str | KnownServer]]:
    """Return a menu item for each server nearby. Its value is a known server, or an address."""
    try:
        found = find_servers(SEARCH_SECONDS)
    except OSError:
        return []
    known_at = {each.invite.address: each for each in known}
    return [
        Item(f"Rejoin {known_at[address].host or name}", known_at[address], address)
        if address in known_at
        else Item(name, address, address)
        for name, address in found
    ]


def _look_nearby(app: App, known: list[KnownServer]) -> str | KnownServer | None:
    """Let the player choose a server on this network. Return None if they back out."""
    search, busy = partial(_search, known), Busy(TITLE, LISTENING)
    while servers := app.wait(app.start(search, in_order=False), busy).result():
        servers += [Item("Look again", LOOK), Item("Type an invite", TYPE)]
        choice = app.show(Choice(app, TITLE, "I can hear these servers nearby.", servers))
        if not isinstance(choice, str):
            return choice
        if choice == TYPE:
            return ask_for_invite(app)
        if choice != LOOK and (invite := _ask_for_code(app, choice)):
            return invite
    return ask_for_invite(app, NONE_NEARBY)


def ask_for_invite(app: App, preamble: str = "", typed: str = "") -> str | None:
    question = f"{preamble}Type or paste the invite from the host. It looks like {EXAMPLE}"
    ask = Ask(app, TITLE, question, LONGEST_TEXT, checked_invite, "The invite")
    ask.editor.set(typed)
    return app.show(ask)


def _ask_for_code(app: App, address: str) -> str | None:
    """Ask for the secret code of the server at this address, and return the whole invite."""
    question = "What is the code? It is the end of the invite on the host's screen."
    return app.show(
        Ask(app, TITLE, question, LONGEST_TEXT, partial(_invite_at, address), "The code")
    )


def _invite_at(address: str, text: str) -> str:
    """Return the invite for this address. `text` is a code, or anything with an invite in it."""
    code = parse_invite(text).code if "@" in text or "/" in text.strip(" /") else parse_code(text)
    return f"{address}/{code}"
