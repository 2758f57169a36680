"""The `dy73-server` command."""

import argparse
import contextlib
import gc
import logging
import os
import signal
import sys
import threading

from dy73 import __version__
from dy73.arguments import Parser, fail, port_number
from dy73.home import server_home
from dy73.invite import DEFAULT_PORT
from dy73_server.errors import ServerError
from dy73_server.server import Server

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
    add("--version", action="version", version=f"dy73-server {__version__}")
    # For `dy73 play` and `dy73 host`: log to a file, and stop when standard input closes.
    add("--attached", action="store_true", help=argparse.SUPPRESS)
    return parser


def main() -> int:
    if sys.argv[1:2] == ["verify"]:
        from dy73_server.verify_command import main as verify

        return verify(sys.argv[2:])
    arguments = _parser().parse_args()
    try:
        return _serve(arguments)
    except ServerError as error:
        return fail(error)
    except KeyboardInterrupt:
        return 0


def _serve(arguments: argparse.Namespace) -> int:
    folder = arguments.data or server_home()
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s")
    stop = threading.Event()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    _tune_process()
    with Server(
        folder,
        arguments.seed,
        bind=arguments.bind,
        port=arguments.port,
        _attached=arguments.attached,
    ) as server:
        gc.freeze()  # what start-up made lives for good, so collections need not look at it
        if arguments.attached:
            _log_to_file(os.path.join(folder, "server.log"))
            threading.Thread(target=_wait_for_parent, args=(stop,), daemon=True).start()
        _announce(server)
        server._on_new_invite.append(lambda: _announce(server))
        # The timeout lets Ctrl-C through on Windows, and notices a loop that has died.
        while not stop.wait(1):
            if not server._thread.is_alive():
                return fail("The server stopped after a fault; its log says which.")
    return 0


def _announce(server: Server) -> None:
    with contextlib.suppress(OSError):  # nobody may be reading any more
        print(f"Invite: {server.invite}", flush=True)


def _wait_for_parent(stop: threading.Event) -> None:
    """The pipe closes however the parent ends, even by `kill -9`."""
    with contextlib.suppress(OSError):
        while os.read(0, 1024):
            pass
    stop.set()


def _log_to_file(path: str) -> None:
    with contextlib.suppress(OSError):
        long = os.path.exists(path) and os.path.getsize(path) > LOG_BYTES
        flags = os.O_WRONLY | os.O_CREAT | os.O_APPEND | (os.O_TRUNC if long else 0)
        os.dup2(os.open(path, flags, 0o600), sys.stderr.fileno())


def _tune_process() -> None:
    sys.setswitchinterval(0.0005)  # an errand that holds the interpreter must not delay a tick
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 16384 if hard == resource.RLIM_INFINITY else min(16384, hard)  # one a player
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
