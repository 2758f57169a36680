"""Keeps the invite's code out of names and moves, which guests in a browser can read.

The chat may hold the code, because a browser guest's client hides it there.
"""

from dy73.invite import code_pattern
from dy73.refusal import Refused


def refuse_if_it_has_code(what: str, text: str, code: str) -> None:
    if code_pattern(code).search(text):
        raise Refused(f"{what} has the invite's code in it, which may go only in the chat.")
