"""Checks where a request comes from, and makes the headers that confine the page."""

import ipaddress
import re

from aiohttp import hdrs, web

from dy73.networks import is_private
from dy73_server.hosting.doors.limits import PROXY, origin_of
from dy73_server.hosting.web.link import ProxyUrl

NOT_NEARBY = (
    "This game is only for the host's own network. Join the same Wi-Fi as the host,"
    " turn off any VPN, and open the link again."
)
WRONG_NAME = (
    "This game does not answer to that name. Open the link exactly as the host's screen shows it."
    " If you are the host, and this is your proxy, give its address to --web-url."
)
OTHER_SITE = "Only the game's own page may ask for that. Open the link that the host gave you."
DATA_HEADERS = {"X-Content-Type-Options": "nosniff", "Server": "DY-73"}

_HOST_HEADER = re.compile(r"(?P<name>[a-z0-9_.-]+|\[[0-9a-f:.]+\])(:[0-9]{1,5})?")


class Guards:
    """With a `proxy`, every request has come through it, as the door then listens on loopback."""

    def __init__(self, proxy: ProxyUrl | None) -> None:
        self._proxy = proxy

    def refusal(self, request: web.BaseRequest) -> str | None:
        """What to tell a visitor whose request may not be answered, or None if it may be."""
        if not (request.remote and is_private(request.remote)):
            return NOT_NEARBY
        host = _HOST_HEADER.fullmatch(_host(request))
        if not (host and self._is_our_name(host["name"])):
            return WRONG_NAME
        only_reads = request.method in ("GET", "HEAD") and not wants_socket(request)
        if not only_reads and request.headers.get(hdrs.ORIGIN) != self._page_origin(request):
            return OTHER_SITE
        return None

    def visitor(self, request: web.BaseRequest) -> str:
        """The origin that this request's limits are counted by."""
        if not self._proxy:
            return origin_of(request.remote or "")
        # The proxy adds the last address. The visitor may have made up any that come before it.
        forwarded = ",".join(request.headers.getall(hdrs.X_FORWARDED_FOR, []))
        try:
            return origin_of(forwarded.rpartition(",")[2].strip())
        except ValueError:
            return PROXY

    def path(self, request: web.BaseRequest) -> str:
        """The request's path relative to the page, whether or not a proxy removed its own part."""
        if self._proxy and request.path.startswith(self._proxy.path):
            return request.path.removeprefix(self._proxy.path)
        return request.path.removeprefix("/")

    def headers(self, request: web.BaseRequest | None) -> dict[str, str]:
        """The headers for the page and its files. Give None for a request that was refused."""
        # Older versions of Safari do not count the page's own WebSocket as 'self'.
        socket = " ws" + self._page_origin(request).removeprefix("http") if request else ""
        policy = (
            "default-src 'none'; script-src 'self'; style-src 'self';"
            f" connect-src 'self'{socket}; img-src 'self' data:;"
            " frame-ancestors 'none'; base-uri 'none'; form-action 'none'"
        )
        return {
            "Content-Security-Policy": policy,
            **DATA_HEADERS,
            "Referrer-Policy": "no-referrer",
            "Cache-Control": "no-cache",
        }

    def _page_origin(self, request: web.BaseRequest) -> str:
        return self._proxy.origin if self._proxy else f"http://{_host(request)}"

    def _is_our_name(self, name: str) -> bool:
        """Whether no other site could have this name.

        Otherwise a site could point its own name at this machine, and then use the door as its own
        origin. Nobody can register `localhost` or a name under `.test`.
        """
        try:
            ipaddress.ip_address(name.strip("[]"))
        except ValueError:
            if self._proxy:
                return name in ("localhost", self._proxy.hostname)
            return name == "localhost" or name.endswith(".test")
        return True


def wants_socket(request: web.BaseRequest) -> bool:
    return "websocket" in request.headers.get(hdrs.UPGRADE, "").lower()


def _host(request: web.BaseRequest) -> str:
    return request.headers.get(hdrs.HOST, "").lower()
