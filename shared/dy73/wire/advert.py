"""A server's multicast DNS advert. It gives a name and an address, and never the invite's code."""

SERVICE_TYPE = "_dy73._tcp.local."
# The server's name is in the TXT record. The instance name is random, so that two cannot clash.
NAME_KEY = "name"
MAX_NAME = 40
