"""The parts of the link that guests open: its address, and the secret after its `#`."""

import base64
import hmac
import re
from typing import NamedTuple
from urllib.parse import urlsplit

SECRET_BYTES = 10  # 16 characters, which keeps the QR code small
HTTPS_PORT = 443
EXAMPLE_URL = "https://games.example.org/dy73/"

_HOST = re.compile(r"[a-z0-9_.-]+|\[[0-9a-f:.]+\]")
_PATH = re.compile(r"(/[A-Za-z0-9_~-][A-Za-z0-9._~-]*)*/")


class ProxyUrl(NamedTuple):
    """The https address of the host's own proxy, written as a browser would write it."""

    hostname: str  # an IPv6 address has its brackets
    port: int
    path: str  # it starts and ends with a slash, as the page's other addresses are relative to it

    @property
    def origin(self) -> str:
        port = "" if self.port == HTTPS_PORT else f":{self.port}"
        return f"https://{self.hostname}{port}"

    def __str__(self) -> str:
        return self.origin + self.path


def parse_proxy_url(text: str) -> ProxyUrl:
    """Raises `ValueError`, with a message for the host, if the text cannot be the link's start."""
    if not text.lower().startswith("https://"):
        raise ValueError(f"It must be the https address of your proxy, such as {EXAMPLE_URL}.")
    not_plain = ValueError(f"It must be a plain address, such as {EXAMPLE_URL}.")
    try:
        url = urlsplit(text)
        hostname, port = (url.hostname or "").encode("idna").decode(), url.port or HTTPS_PORT
    except ValueError:
        raise not_plain from None
    if ":" in hostname:
        hostname = f"[{hostname}]"
    path = url.path.rstrip("/") + "/"
    has_extras = url.query or url.fragment or "@" in url.netloc
    if has_extras or not (_HOST.fullmatch(hostname) and _PATH.fullmatch(path)):
        raise not_plain
    return ProxyUrl(hostname, port, path)


def link_secret(host_key: str, code: str) -> str:
    """Make the secret that goes with an invite's code.

    Only the host has the key, so a guest can neither work out the code nor test guesses at it.
    """
    digest = hmac.digest(host_key.encode(), f"dy73 browser link {code}".encode(), "sha256")
    return base64.b32encode(digest[:SECRET_BYTES]).decode().lower()
