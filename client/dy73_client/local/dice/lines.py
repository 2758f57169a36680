"""Lines of text from bytes, however an editor or a shell encoded them."""

import codecs
from collections.abc import Iterable, Iterator

# Far longer than any valid line, so a line cut here is still refused as too long.
MAX_LINE = 20_000


def read_lines(chunks: Iterable[bytes]) -> Iterator[list[str]]:
    """The lines that each chunk completes, so that a slow pipe is answered as it arrives."""
    pending, after_return = "", False
    for text in _decoded(chunks):
        if not text:
            continue
        fresh = text.removeprefix("\n") if after_return else text
        after_return = text.endswith("\r")
        *lines, pending = (pending + fresh).replace("\r\n", "\n").replace("\r", "\n").split("\n")
        pending = pending[:MAX_LINE]
        yield [_trimmed(line) for line in lines]
    if pending:
        yield [_trimmed(pending)]


def _trimmed(line: str) -> str:
    # Joined files have marks in the middle, and DOS ends a file with Ctrl-Z.
    return line[:MAX_LINE].strip("\ufeff\x1a").strip()


def _decoded(chunks: Iterable[bytes]) -> Iterator[str]:
    codecs.register_error("dy73-windows", _as_windows)
    rest = iter(chunks)
    start = b""
    for chunk in rest:
        start += chunk
        if len(start) >= 4 or start.endswith(b"\n"):
            break
    encoding = _encoding_of(start)
    errors = "dy73-windows" if encoding == "utf-8" else "replace"
    decoder = codecs.getincrementaldecoder(encoding)(errors)
    yield decoder.decode(start)
    for chunk in rest:
        yield decoder.decode(chunk)
    yield decoder.decode(b"", final=True)


def _encoding_of(start: bytes) -> str:
    if start.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if start.startswith(codecs.BOM_UTF16_LE) or start[1:2] == b"\0":
        return "utf-16-le"
    if start.startswith((codecs.BOM_UTF16_BE, b"\0")):
        return "utf-16-be"
    return "utf-8"


def _as_windows(error: UnicodeError) -> tuple[str, int]:
    """What is not UTF-8 is most likely Windows-1252, which includes Latin-1's letters."""
    if not isinstance(error, UnicodeDecodeError):
        raise error
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end
