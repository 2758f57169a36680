"""What the page sends. Nothing in it is trusted, so each message is checked against these types."""

import json
from typing import Annotated, Literal

import msgspec
from msgspec import Meta

MAX_COLUMNS, MAX_ROWS = 250, 100  # the client's memory grows with the screen
MAX_TEXT = 1000

Count = Annotated[int, Meta(ge=0, le=2**31)]
NamedKey = Literal[
    "enter", "esc", "tab", "backspace", "delete", "up", "down", "left", "right", "home", "end",
    "pageup", "pagedown", "wheelup", "wheeldown", "ctrl-y", "ctrl-n",
]  # fmt: skip


class PageMessage(msgspec.Struct, forbid_unknown_fields=True):
    """One message holds one of the groups below."""

    # The page has connected or been resized.
    size: (
        tuple[Annotated[int, Meta(ge=1, le=MAX_COLUMNS)], Annotated[int, Meta(ge=1, le=MAX_ROWS)]]
        | None
    ) = None
    touch: bool = False
    repaint: bool = False

    # The player did something while the page showed this frame.
    frame: Count = 0
    key: str | None = None  # typed on a keyboard
    button: str | None = None  # the key of a button that was tapped, or of a swipe
    cell: tuple[Count, Count] | None = None  # tapped or clicked
    lower_half: bool = False  # of that cell
    text: Annotated[str, Meta(max_length=MAX_TEXT)] | None = None  # all that the input holds
    submit: bool = False  # whether Enter was pressed in the input
    edit: Count = 0  # counts the changes to the input

    round_trip: Annotated[float, Meta(ge=0, le=60)] | None = None  # seconds, to the door and back

    def __post_init__(self) -> None:
        for key in (self.key, self.button):
            if key is not None and not (len(key) == 1 and key.isprintable()):
                msgspec.convert(key, NamedKey)


def parse_message(line: bytes) -> PageMessage:
    """Raise `ValueError` if the line is not a message."""
    try:
        # msgspec's own parser refuses half an emoji, which a phone's input may hold for a moment.
        return msgspec.convert(json.loads(line), PageMessage)
    except (msgspec.ValidationError, RecursionError) as error:
        raise ValueError(str(error)) from None
