"""The ways in which friends can join, as the lines that are shown and sent to them."""

from urllib.parse import urlsplit

from dy73.networks import is_private
from dy73.notices import Route, best_route
from dy73_client.ui.session.client_session import LOCAL_HOSTS, ClientSession

TITLE = "Invite friends"  # of every screen of the invitation


def route_for_friends(session: ClientSession) -> Route:
    """Return the best way to join. Only the host knows about the ssh door and the relay."""
    if ways_in := session.player.ways_in:
        return best_route(ways_in)
    return Route(invite=session.player.invite, ssh=None, fingerprint=None)


def route_is_stale(session: ClientSession) -> bool:
    """Whether the relay has changed a port since the host last copied the line for friends."""
    ways_in = session.player.ways_in
    return bool(ways_in and ways_in["moves"] and best_route(ways_in) != session.copied_route)


def line_to_copy(route: Route) -> list[str]:
    """Return the parts of the line to send: a command, and a comment for those without DY-73."""
    join = f"join {route['invite']}"
    if route["ssh"]:
        return [f"dy73 {join}", "# or, with nothing installed:", *ssh_and_fingerprint(route)]
    return [f"dy73 {join}", "# or, in a fresh copy of DY-73:", f"python3 scripts/play.py {join}"]


def ssh_and_fingerprint(route: Route) -> tuple[str, str]:
    """Return the ssh command, and the comment that follows it.

    zsh and cmd.exe pass the comment on, and ssh sends it as a command, which the door ignores. With
    a command, ssh asks for a terminal only if it is given `-t`.
    """
    return f"{route['ssh']} -t", f"# fingerprint {route['fingerprint']}"


def phones_can_reach(link: str | None) -> bool:
    """Whether the browser door is open, at an address that another device can use."""
    try:
        return link is not None and urlsplit(link).hostname not in LOCAL_HOSTS
    except ValueError:
        return False


def is_refused_address(link: str) -> bool:
    """Whether the link is plain http on a public network, whose phones the door turns away."""
    try:
        return link.startswith("http:") and not is_private(urlsplit(link).hostname or "")
    except ValueError:
        return False
