"""Cleans up typed text, for scanning and for display."""

# Every replacement is one character, so positions still point into what was typed.
_PLAIN = str.maketrans(
    "ABCDEFGHIJKLMNOPQRSTUVWXYZ×÷−–—‐‑‒―≥≤\t\r\n\xa0\u2009\u202f\u3000",
    "abcdefghijklmnopqrstuvwxyz*/-------><       ",
)
ANY_DICE = r"(?<![a-z])d(?:[\d%]|f(?![a-z]))"


def plain_text(typed: str) -> str:
    """Return the text in lower case, with ASCII signs and spaces."""
    return typed.translate(_PLAIN)


def printable_text(text: str) -> str:
    """Remove anything that could control a terminal or fail to encode, and strip the ends."""
    if not text.isprintable():
        text = "".join(c if c.isprintable() else " " if c.isspace() else "" for c in text)
    return text.strip()
