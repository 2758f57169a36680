"""Splits the roll history, the saved rolls or a pipe into lines, whatever their line endings."""

from collections.abc import Iterable, Iterator

from dy73.encoding import decode_stream

# Far longer than any valid line, so a line that is cut here is still refused as too long.
MAX_LINE = 20_000


def split_lines(data: bytes) -> list[str]:
    return [line for batch in read_lines([data]) for line in batch]


def read_lines(chunks: Iterable[bytes]) -> Iterator[list[str]]:
    """Yield the lines that each chunk completes, so that a slow pipe is answered at once."""
    pending, after_return = "", False
    for text in decode_stream(chunks):
        fresh = text.removeprefix("\n") if after_return else text  # a CRLF may span two chunks
        after_return = text.endswith("\r")
        *lines, pending = (pending + fresh).replace("\r\n", "\n").replace("\r", "\n").split("\n")
        pending = pending[:MAX_LINE]
        yield [_trimmed(line) for line in lines]
    if pending:
        yield [_trimmed(pending)]


def _trimmed(line: str) -> str:
    # Concatenated files have BOMs in the middle, and DOS ends a file with Ctrl-Z.
    return line[:MAX_LINE].strip("\ufeff\x1a").strip()
