"""Checks plain data from outside against the type that we declared for it."""

from typing import Any

import msgspec


def misfit(value: Any, shape: Any) -> str | None:
    """The path to the first part that does not fit, such as `.steps[3].seat`; None if all does."""
    try:
        msgspec.convert(value, shape)
    except msgspec.ValidationError as error:
        problem, _, path = str(error).partition(" - at `$")
        missing = problem.partition("missing required field `")[2]
        return path.removesuffix("`") + (missing and "." + missing.removesuffix("`"))
    return None
