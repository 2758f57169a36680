"""The `dy73-server` command."""

import argparse
import contextlib
import gc
import logging
import os
import queue
import signal
import sys
import threading

from dy73 import __version__
from dy73.invite import DEFAULT_PORT, InviteError
from dy73.local.arguments import VIA_HELP, Parser, fail, port_number, relay_address
from dy73.local.home import server_home
from dy73.notices import Route, best_route
from dy73_server import verify_command
from dy73_server.errors import ServerError
from dy73_server.hosting.addresses import is_loopback, listening_address, reachable
from dy73_server.hosting.endpoints import Endpoints
from dy73_server.hosting.log import log_to_stderr, open_log_file
from dy73_server.hosting.ssh.door import Door
from dy73_server.server import Server

if sys.platform != "win32":
    import resource

log = logging.getLogger("dy73")

OPEN_FILES = 16384  # each player's connection takes one


def _parser() -> Parser:
    parser = Parser(
        prog="dy73-server",
        description="Run a DY-73 server, and print the invite that friends join with.",
        epilog="dy73-server verify FILE checks the record of a finished game.",
    )
    add = parser.add_argument
    add("--bind", metavar="ADDR", default="*", help="the address to listen on (default: all)")
    add("--port", metavar="N", type=port_number, default=DEFAULT_PORT, help="0 picks a free one")
    add("--data", metavar="DIR", help="where the journal and the Bingo saves live")
    add("--seed", metavar="N", type=int, help="make the dice repeatable, for tests")
    add("--ssh", metavar="PORT", type=port_number, help="also let friends in by ssh, on this port")
    where = parser.add_mutually_exclusive_group().add_argument
    where("--address", metavar="HOST[:PORT]", help="the address for the invite")
    where("--via", metavar="HOST[:PORT]", type=relay_address, help=VIA_HELP)
    add("--no-advertise", action="store_true", help="do not be listed on the local network")
    add("--version", action="version", version=f"dy73-server {__version__}")
    # For `dy73 play` and `dy73 host`: log to a file, and stop when standard input closes.
    add("--attached", action="store_true", help=argparse.SUPPRESS)
    return parser


def main() -> int:
    if sys.argv[1:2] == ["verify"]:
        return verify_command.main(sys.argv[2:])
    arguments = _parser().parse_args()
    try:
        return _serve(arguments)
    except ServerError as error:
        return fail(error)
    except InviteError as error:
        return fail(f"Cannot use that --address. {error}", 2)
    except KeyboardInterrupt:
        return 0


def _serve(arguments: argparse.Namespace) -> int:
    folder = os.path.abspath(arguments.data or server_home())
    log_to_stderr()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    _tune_process()
    bind = listening_address(arguments.bind)
    exit_reasons: queue.SimpleQueue[str] = queue.SimpleQueue()  # a problem, or "" for a clean stop
    printer = InvitePrinter()
    with contextlib.ExitStack() as parts:
        door = None
        if arguments.ssh is not None:
            door = parts.enter_context(contextlib.closing(Door(bind, arguments.ssh)))
        server = Server(
            folder,
            arguments.seed,
            bind=bind,
            port=arguments.port,
            address=arguments.address,
            _attached=arguments.attached,
            _on_new_invite=printer.print_if_changed,
            _on_failure=exit_reasons.put,
        )
        endpoints = parts.enter_context(server).endpoints
        log_file = open_log_file(folder) if arguments.attached else None
        if door:
            endpoints.open_door(door, log_file)
        if log_file is not None:  # not sooner, so that the parent can show a failure to start
            os.dup2(log_file, sys.stderr.fileno())
        gc.freeze()  # objects from start-up are permanent, so the collector can skip them
        if arguments.via:
            endpoints.use_relay(arguments.via)
            endpoints.wait_for_relay()
        elif not (arguments.address or is_loopback(bind) or reachable(bind)):
            log.warning("This machine is on no network, so the invite works only here")
        printer.start(endpoints)
        if not arguments.no_advertise:
            endpoints.advertise()
        if arguments.attached:
            threading.Thread(target=_wait_for_parent, args=(exit_reasons,), daemon=True).start()
        return _supervise(exit_reasons, endpoints)


def _supervise(exit_reasons: queue.SimpleQueue[str], endpoints: Endpoints) -> int:
    """Restart dead child processes until the server stops. Returns the exit status."""
    while True:
        # The timeout lets Ctrl-C through on Windows, and notices a child process that has died.
        with contextlib.suppress(queue.Empty):
            problem = exit_reasons.get(timeout=1)
            return fail(problem) if problem else 0
        endpoints.restart_dead_children()


class InvitePrinter:
    """Prints the invite once start-up is over, and again whenever it changes."""

    def __init__(self) -> None:
        self._endpoints: Endpoints | None = None
        self._printed: Route | None = None
        self._lock = threading.Lock()

    def start(self, endpoints: Endpoints) -> None:
        self._endpoints = endpoints
        self.print_if_changed()

    def print_if_changed(self) -> None:
        with self._lock, contextlib.suppress(OSError):  # standard output may have been closed
            if self._endpoints and (route := best_route(self._endpoints.ways)) != self._printed:
                self._printed = route
                lines = f"Invite: {route['invite']}\n"
                if route["ssh"]:
                    lines += f"SSH: {route['ssh']}\nFingerprint: {route['fingerprint']}\n"
                print(lines, end="", flush=True)


def _wait_for_parent(exit_reasons: queue.SimpleQueue[str]) -> None:
    """Stop the server when standard input closes, which happens even if the parent is killed."""
    with contextlib.suppress(OSError):
        while os.read(0, 1024):
            pass
    exit_reasons.put("")


def _tune_process() -> None:
    os.umask(0o077)  # --data may name a folder that other accounts can read
    gc.set_threshold(20_000)  # moves make a lot of garbage, but very few reference cycles
    sys.setswitchinterval(0.0005)  # so the worker thread cannot hold the GIL through a tick
    if sys.platform != "win32":
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else min(OPEN_FILES, hard)
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
