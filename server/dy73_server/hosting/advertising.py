"""The child process that advertises a server on the local network, by multicast DNS.

It reads one line of JSON with the server's `bind` address and `port`, and runs until its standard
input closes. It is never given the invite's secret code, so it cannot leak it.
"""

import contextlib
import json
import logging
import secrets
import socket
import sys
import threading

from zeroconf import Error, ServiceInfo, Zeroconf

from dy73.invite import DEFAULT_PORT
from dy73.wire.advert import MAX_NAME, NAME_KEY, SERVICE_TYPE
from dy73_server.hosting.addresses import reachable
from dy73_server.hosting.child_process import log_to_stderr

log = logging.getLogger("dy73")

# How often to look for new addresses, since a laptop may join the Wi-Fi after the server starts.
RECHECK_SECONDS = 5.0


def main() -> None:
    log_to_stderr()
    logging.getLogger("zeroconf").setLevel(logging.CRITICAL)  # it logs other devices' bad packets
    if line := sys.stdin.readline():
        stop = threading.Event()
        worker = threading.Thread(target=_advertise, args=[stop], kwargs=json.loads(line))
        worker.start()
        sys.stdin.read()
        stop.set()
        worker.join()


def _advertise(stop: threading.Event, bind: str, port: int) -> None:
    """Advertise until `stop` is set, starting again whenever this machine's addresses change."""
    while not stop.is_set():
        addresses = reachable(bind)
        with contextlib.ExitStack() as responders:
            instance = f"dy73-{secrets.token_hex(4)}"
            # IPv4 and IPv6 get a responder each, as a multicast socket for both is not portable.
            for ipv6 in (False, True):
                if interfaces := [each for each in addresses if (":" in each) == ipv6]:
                    try:
                        responder = responders.enter_context(Zeroconf(interfaces))
                        service = _service(instance, addresses, port)
                        responder.register_service(service, cooperating_responders=True)
                    except (OSError, RuntimeError, Error) as error:
                        log.warning("Cannot advertise on %s: %s", ", ".join(interfaces), error)
            while not stop.wait(RECHECK_SECONDS) and reachable(bind) == addresses:
                pass


def _service(instance: str, addresses: list[str], port: int) -> ServiceInfo:
    machine = socket.gethostname().partition(".")[0][: MAX_NAME - len(" (65535)")]
    return ServiceInfo(
        SERVICE_TYPE,
        f"{instance}.{SERVICE_TYPE}",
        port=port,
        properties={NAME_KEY: machine if port == DEFAULT_PORT else f"{machine} ({port})"},
        server=f"{instance}.local.",  # the machine's own name belongs to the system's responder
        parsed_addresses=addresses,
    )


if __name__ == "__main__":
    main()
