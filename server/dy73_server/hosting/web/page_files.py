"""Serves the page's files from memory, so that no request ever names a path on the disk."""

import gzip
import hashlib
from http import HTTPStatus
from pathlib import Path

from aiohttp import hdrs, web

PAGE_FOLDER = Path(__file__).with_name("page")
# `mimetypes` would ask Windows's registry, which often says that a script is plain text.
CONTENT_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
}


class PageFile:
    def __init__(self, path: Path) -> None:
        self._content_type = CONTENT_TYPES[path.suffix]
        self._plain = path.read_bytes()
        self._gzipped = gzip.compress(self._plain)
        # The tag is weak, as it stands for both encodings.
        self._tag = f'W/"{hashlib.sha256(self._plain).hexdigest()[:16]}"'

    def response(self, request: web.BaseRequest) -> web.Response:
        headers = {"ETag": self._tag, "Vary": "Accept-Encoding"}
        if self._tag in request.headers.get(hdrs.IF_NONE_MATCH, ""):
            return web.Response(status=HTTPStatus.NOT_MODIFIED, headers=headers)
        body = self._plain
        if "gzip" in request.headers.get(hdrs.ACCEPT_ENCODING, ""):
            body, headers["Content-Encoding"] = self._gzipped, "gzip"
        return web.Response(
            body=body, headers=headers, content_type=self._content_type, charset="utf-8"
        )


def read_page_files() -> dict[str, PageFile]:
    """The files by their addresses relative to the page, whose own address is empty."""
    return {
        "" if path.name == "index.html" else path.name: PageFile(path)
        for path in PAGE_FOLDER.glob("*")
        if path.suffix in CONTENT_TYPES
    }
