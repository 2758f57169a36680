"""`dy73 play`, `dy73 host` and `dy73 join`."""

import argparse
import contextlib
import os
import re
import signal
import sys

from dy73 import __version__
from dy73.games.catalogue import newest
from dy73.invite import DEFAULT_PORT, InviteError, checked_invite
from dy73.local.arguments import VIA_HELP, Parser, fail, port_number, relay_address
from dy73.local.home import server_home
from dy73.refusal import Refused
from dy73.text import checked_name
from dy73_client.local.server import CannotStart, LocalServer
from dy73_client.local.settings import Settings
from dy73_client.ui.kit.app import App, Quit
from dy73_client.ui.kit.device.terminal import Terminal
from dy73_client.ui.kit.device.unusable import UnusableTerminal
from dy73_client.ui.screens.startup import run_client
from dy73_client.ui.session.client_session import LaunchPlan, PendingRecords


def _name(text: str) -> str:
    try:
        return checked_name(text)
    except Refused as refusal:
        raise argparse.ArgumentTypeError(str(refusal)) from None


def _parser() -> Parser:
    parser = Parser(prog="dy73", description="A terminal arcade for friends. Alone, dy73 plays.")
    parser.add_argument("--version", action="version", version=f"dy73 {__version__}")
    parser.set_defaults(game=None, invite=None, via=None, ssh_user=False)
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)

    def command(name: str, summary: str) -> Parser:
        sub = commands.add_parser(name, help=summary, description=summary.capitalize() + ".")
        sub.add_argument("--name", type=_name, help="what the others call you")
        return sub

    play = command("play", "play here, against the computer or passing the keyboard")
    host = command("host", "play here, and let friends join with the invite on screen")
    join = command("join", "join a friend's server")
    commands.add_parser("roll", help="roll dice, as in: dy73 roll 2d6+3")
    commands.add_parser("odds", help="show the exact odds of a roll")
    games = list(newest())
    for sub in (play, host):
        listed = f"skip to one of: {', '.join(games)}"
        sub.add_argument("game", metavar="GAME", nargs="?", choices=games, help=listed)
        sub.add_argument("--data", metavar="DIR", help="where games and Bingo saves are kept")
    add = host.add_argument
    add("--port", metavar="N", type=port_number, default=DEFAULT_PORT, help="0 picks a free one")
    where = host.add_mutually_exclusive_group().add_argument
    where("--address", metavar="HOST[:PORT]", help="the public address to put in the invite")
    where("--via", metavar="HOST[:PORT]", type=relay_address, help=VIA_HELP)
    add("--web", metavar="PORT", type=port_number, help="also let phones in; 0 picks a free port")
    add("--web-url", metavar="URL", help="the https address of your own proxy for browsers")
    add("--ssh", metavar="PORT", type=port_number, help="also let friends in over ssh")
    add("--no-advertise", action="store_true", help="do not announce the server on this network")
    add = join.add_argument
    add("invite", metavar="INVITE", nargs="*", help="without one, rejoin or look nearby")
    # Used by the ssh server, which passes the invite in the environment to hide it from `ps`.
    add("--ssh-user", "--guest", action="store_true", help=argparse.SUPPRESS)
    return parser


def _make_plan(arguments: argparse.Namespace) -> LaunchPlan:
    plan = LaunchPlan(arguments.name, arguments.game, "ssh" if arguments.ssh_user else None)
    if arguments.command == "join":
        typed = os.environ.get("DY73_INVITE", "") if plan.door else " ".join(arguments.invite)
        plan.invite = checked_invite(typed) if typed or plan.door else None
        return plan
    hosting = None
    if arguments.command == "host":
        hosting = [f"--port={arguments.port}"]
        hosting += [f"--address={arguments.address}"] if arguments.address else []
        hosting += [f"--ssh={arguments.ssh}"] if arguments.ssh is not None else []
        hosting += [f"--web={arguments.web}"] if arguments.web is not None else []
        hosting += [f"--web-url={arguments.web_url}"] if arguments.web_url is not None else []
        hosting += ["--no-advertise"] if arguments.no_advertise else []
    folder = os.path.abspath(arguments.data or server_home())
    plan.server = LocalServer(folder, hosting, arguments.via)
    return plan


def _wait_for_records(records: PendingRecords) -> None:
    """Wait for game records to be written, as exiting would leave a temporary file behind."""
    if not records.wait(0):
        _print_to_stderr("Finishing the record of a long game...")
        signal.signal(signal.SIGINT, signal.default_int_handler)  # Ctrl-C ends the wait
        records.wait(None)
    for failure in records.failures():
        _print_to_stderr(failure)


def _print_to_stderr(text: str) -> None:
    with contextlib.suppress(OSError):  # the terminal may have gone
        print(text, file=sys.stderr)


def main(argv: list[str]) -> int:
    if not argv or (argv[0].startswith("-") and argv[0] not in ("-h", "--help", "--version")):
        argv = ["play", *argv]
    if argv[0] == "join":
        # A pasted invitation may contain dashes or `-p`. A leading space hides them from argparse.
        argv = [word if re.match(r"--[a-z]|-h$|[^-]", word) else f" {word}" for word in argv]
    try:
        plan = _make_plan(_parser().parse_args(argv))
    except InviteError as error:
        return fail(error, 2)
    try:
        with Terminal(suspendable=not plan.door) as terminal:
            run_client(App(terminal, Settings.load()), plan)
    except Quit:
        pass
    except (UnusableTerminal, CannotStart, ConnectionError, Refused) as error:
        return fail(error)
    except Exception as error:
        if os.environ.get("DY73_DEBUG"):  # let the traceback through
            raise
        detail = type(error).__name__ if plan.door else repr(error)
        return fail(f"DY-73 hit a bug ({detail}). Your game is safe: start again to resume it.")
    finally:
        if plan.server:
            plan.server.close()
        _wait_for_records(plan.records)
    for line in plan.night:
        _print_to_stderr(line)
    if plan.farewell:
        _print_to_stderr(plan.farewell)
    return 0
