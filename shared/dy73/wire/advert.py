"""What a server says of itself over multicast DNS: a name and where it listens, never the code."""

SERVICE_TYPE = "_dy73._tcp.local."
NAME_KEY = "name"  # in the TXT record; the instance's own name is random, so that none can clash
MAX_NAME = 40
