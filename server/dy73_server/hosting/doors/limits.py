"""The limits on guests, strangers and wrong codes, which docs/reliability.md states."""

import ipaddress
import logging
import time
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field

log = logging.getLogger("dy73")

MAX_GUESTS = 32  # at one door; each costs a process
WRONG_CODES = 5  # from one origin within WRONG_CODE_SECONDS, before it is locked out
WRONG_CODE_SECONDS = 60.0
REMEMBERED_ORIGINS = 4096

# Many people come from each of these origins, so one of them must not be able to shut out the rest.
RELAY = "the relay"
PROXY = "the proxy"
INTERNET = "the internet"
SHARED_ORIGINS = (RELAY, PROXY, INTERNET)

LOCKED_OUT = "Too many wrong codes have come from your address. Wait a minute, then try again."

Abort = Callable[[], None]


def origin_of(address: str) -> str:
    """The key that limits are counted by: an IPv4 address, or an IPv6 household's whole /64."""
    ip = ipaddress.ip_address(address.partition("%")[0])
    if isinstance(ip, ipaddress.IPv4Address):
        return str(ip)
    return str(ip.ipv4_mapped or ipaddress.ip_network((ip, 64), strict=False))


@dataclass
class Strangers:
    """The connections that have yet to show that they are a guest's."""

    in_all: int
    from_one_origin: int
    from_a_shared_origin: int  # these are counted separately
    _origins: dict[Abort, str] = field(default_factory=dict)  # of each connection, oldest first

    def add(self, origin: str, abort: Abort) -> None:
        """Count a connection.

        If there are too many, abort this one, or the oldest one if their origin is shared.
        """
        same_origin = [each for each, other in self._origins.items() if other == origin]
        direct = sum(other not in SHARED_ORIGINS for other in self._origins.values())
        self._origins[abort] = origin
        if origin in SHARED_ORIGINS:
            unwanted = same_origin[0] if len(same_origin) >= self.from_a_shared_origin else None
        else:
            full = direct >= self.in_all or len(same_origin) >= self.from_one_origin
            unwanted = abort if full else None
        if unwanted:
            self.drop(unwanted)
            unwanted()

    def drop(self, abort: Abort) -> None:
        self._origins.pop(abort, None)


class WrongCodes:
    """Counts each origin's recent wrong codes, and logs them under the door's `label`."""

    def __init__(self, label: str, clock: Callable[[], float] = time.perf_counter) -> None:
        self._label, self._clock = label, clock
        self._guesses: dict[str, dict[Hashable, float]] = {}  # when each was made, by origin

    def locks_out(self, origin: str) -> bool:
        """Whether to refuse this origin even the right code, so that guessing reveals nothing."""
        return len(self._recent(origin)) >= WRONG_CODES and origin not in SHARED_ORIGINS

    def count(self, origin: str, guess: Hashable | None = None) -> None:
        """Count a wrong code. If `guess` identifies it, then repeating it does not count again."""
        recent = self._recent(origin)
        if len(recent) < WRONG_CODES and guess not in recent:
            log.info("%s: a wrong code came from %s", self._label, origin)
            recent[object() if guess is None else guess] = self._clock()
            self._guesses.pop(origin, None)  # so that it goes to the end, and is forgotten last
            self._guesses[origin] = recent
        if len(self._guesses) > REMEMBERED_ORIGINS:
            del self._guesses[next(iter(self._guesses))]

    def _recent(self, origin: str) -> dict[Hashable, float]:
        now, guesses = self._clock(), self._guesses.get(origin, {})
        return {guess: at for guess, at in guesses.items() if now - at < WRONG_CODE_SECONDS}
