"""The authoritative DY-73 server. `Server` runs one inside this process."""
