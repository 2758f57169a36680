"""A browser as the client's device. The page at the other end is in the server's `hosting/web`."""
