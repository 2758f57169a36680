"""The exception for a request that is turned down, and its codes."""

from typing import Literal

Code = Literal[
    "malformed",  # the request has the wrong shape, or a value that can never be right
    "version",  # the two sides speak different protocols
    "illegal",  # the rules, or the table's stage, do not allow it now
    "stale",  # the table has changed since the request was made
    "forbidden",  # this player may not do it
    "missing",  # no such game, table, player or file
    "name",  # the name belongs to someone who is not connected
    "limit",  # over one of the server's limits
    "too-fast",  # too many requests; the same one may be sent again shortly
    "storage",  # a file or the journal could not be read or written
    "fault",  # a bug in the server
]


class Refused(Exception):
    """A request was turned down and changed nothing. The text says why; `code` is for programs."""

    def __init__(self, text: str, code: Code = "illegal") -> None:
        super().__init__(text)
        self.code = code
