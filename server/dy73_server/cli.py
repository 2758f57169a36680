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
from dy73.notices import best_route
from dy73_server import verify_command
from dy73_server.errors import ServerError
from dy73_server.hosting.addresses import is_loopback, listening_address, reachable
from dy73_server.hosting.child_process import log_to_stderr
from dy73_server.hosting.endpoints import Endpoints
from dy73_server.hosting.ssh.door import Door
from dy73_server.hosting.web.link import ProxyUrl, parse_proxy_url
from dy73_server.server import Server

if sys.platform != "win32":
    import resource

log = logging.getLogger("dy73")

OPEN_FILES = 16384  # each player's connection takes one
LOG_BYTES = 1024 * 1024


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
    add("--web", metavar="PORT", type=port_number, help="also let browsers in, on this port")
    add("--web-url", metavar="URL", help="your own https proxy for browsers")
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
        proxy = None if arguments.web_url is None else parse_proxy_url(arguments.web_url)
    except ValueError as error:
        return fail(f"Cannot use that --web-url. {error}", 2)
    try:
        return _serve(arguments, proxy)
    except ServerError as error:
        return fail(error)
    except InviteError as error:
        return fail(f"Cannot use that --address. {error}", 2)
    except KeyboardInterrupt:
        return 0


def _serve(arguments: argparse.Namespace, proxy: ProxyUrl | None) -> int:
    folder = os.path.abspath(arguments.data or server_home())
    log_to_stderr()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    _tune_process()
    bind = listening_address(arguments.bind)
    # What wakes the main thread: a problem, "" for a clean stop, or None if the invite has changed.
    news: queue.SimpleQueue[str | None] = queue.SimpleQueue()
    with contextlib.ExitStack() as parts:
        door = None if arguments.ssh is None else Door(bind, arguments.ssh)
        if door:
            parts.callback(door.close)
        server = Server(
            folder,
            arguments.seed,
            bind=bind,
            port=arguments.port,
            address=arguments.address,
            _attached=arguments.attached,
            _on_new_invite=lambda: news.put(None),
            _on_failure=news.put,
        )
        endpoints = parts.enter_context(server).endpoints
        log_file = _open_log_file(folder) if arguments.attached else None
        if door:
            endpoints.open_door(door, log_file)
        if arguments.web is not None or proxy:
            endpoints.open_web(arguments.web, proxy, log_file)
        if log_file is not None:  # not sooner, so that the parent can show a failure to start
            os.dup2(log_file, sys.stderr.fileno())
        gc.freeze()  # objects from start-up are permanent, so the collector can skip them
        if arguments.via:
            endpoints.use_relay(arguments.via)
            endpoints.wait_for_relay()
        elif not (arguments.address or is_loopback(bind) or reachable(bind)):
            log.warning("This machine is on no network, so the invite works only here")
        printed = _print_invite(endpoints, "")
        if not arguments.no_advertise:
            endpoints.advertise()
        if arguments.attached:
            threading.Thread(target=_wait_for_parent, args=(news,), daemon=True).start()
        while True:
            # The timeout lets Ctrl-C through on Windows, and notices a child process that has died.
            with contextlib.suppress(queue.Empty):
                if (problem := news.get(timeout=1)) is not None:
                    return fail(problem) if problem else 0
            printed = _print_invite(endpoints, printed)
            endpoints.restart_dead_children()


def _print_invite(endpoints: Endpoints, printed: str) -> str:
    """Print the ways into the server unless they are the ones last printed, and return them."""
    ways = endpoints.ways
    route = best_route(ways)
    lines = f"Invite: {route['invite']}\n"
    if link := ways["browser"]:
        lines += f"Browser: {link}\n"
    if route["ssh"]:
        lines += f"SSH: {route['ssh']}\nFingerprint: {route['fingerprint']}\n"
    if lines != printed:
        with contextlib.suppress(OSError):  # standard output may have been closed
            print(lines, end="", flush=True)
    return lines


def _open_log_file(folder: str) -> int:
    """Open server.log, emptying it if it is large, and return its file descriptor.

    This is for a server whose standard error nobody reads. That pipe would fill and block it.
    """
    path = os.path.join(folder, "server.log")
    try:
        too_big = os.path.exists(path) and os.path.getsize(path) > LOG_BYTES
        flags = os.O_WRONLY | os.O_CREAT | os.O_APPEND | (os.O_TRUNC if too_big else 0)
        return os.open(path, flags, 0o600)
    except OSError:
        return os.open(os.devnull, os.O_WRONLY)


def _wait_for_parent(news: queue.SimpleQueue[str | None]) -> None:
    """Stop the server when standard input closes, which happens even if the parent is killed."""
    with contextlib.suppress(OSError):
        while os.read(0, 1024):
            pass
    news.put("")


def _tune_process() -> None:
    os.umask(0o077)  # --data may name a folder that other accounts can read
    gc.set_threshold(20_000)  # moves make a lot of garbage, but very few reference cycles
    sys.setswitchinterval(0.0005)  # so the worker thread cannot hold the GIL through a tick
    if sys.platform != "win32":
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else min(OPEN_FILES, hard)
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
