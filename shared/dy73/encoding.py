"""Decodes the files and pipes that people make with an editor, a spreadsheet or a shell."""

import codecs
import json
from collections.abc import Iterable, Iterator
from itertools import chain

_DETECTION_BYTES = 4


def decode(data: bytes) -> str:
    """Decode UTF-8, UTF-16 or UTF-32, with or without a BOM, or Windows-1252. Never raises."""
    return "".join(decode_stream([data]))


def decode_stream(chunks: Iterable[bytes]) -> Iterator[str]:
    """Like `decode`, but give the text of each chunk as it arrives."""
    chunks, start = iter(chunks), b""
    for chunk in chunks:
        start += chunk
        if len(start) >= _DETECTION_BYTES or start.endswith(b"\n"):
            break
    encoding = json.detect_encoding(start)  # statistical detectors misread files this short
    errors = "dy73-windows-1252" if encoding.startswith("utf-8") else "replace"
    return codecs.iterdecode(chain([start], chunks), encoding, errors)


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error("dy73-windows-1252", _as_windows_1252)
