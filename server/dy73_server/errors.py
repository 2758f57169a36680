"""Failures of the server itself, as opposed to refusals of a request."""


class ServerError(OSError):
    """The server cannot start. The text says why, and what to do about it."""


def cause(error: OSError) -> str:
    """The system's own words, without the number and the path."""
    return (error.strerror or str(error)).lower()
