"""Command-line parsing that `dy73` and `dy73-server` share."""

import argparse
import sys
from typing import NoReturn

from dy73.invite import InviteError, checked_relay
from dy73.text import plain

VIA_HELP = "be reachable through this bore relay; BORE_SECRET holds its secret, if it has one"


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {plain(message)}\nSee {self.prog} --help.\n")


def port_number(text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) < 6 and int(text) < 65536):
        raise argparse.ArgumentTypeError(f"a port is a number from 0 to 65535, not {text[:20]!r}")
    return int(text)


def relay_address(text: str) -> str:
    try:
        return checked_relay(text)
    except InviteError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def fail(problem: object, status: int = 1) -> int:
    """Print an error as one plain line, and return the exit status."""
    print(plain(str(problem)), file=sys.stderr)
    return status
