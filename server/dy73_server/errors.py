"""Failures of the server itself, as opposed to refusals of a request."""


class ServerError(OSError):
    """The server cannot start. The text says why, and what to do about it."""


def cause(error: OSError) -> str:
    """Return the operating system's message, without the error number and the path."""
    return (error.strerror or str(error)).lower()
