"""Changes to a state, for games whose whole state is too large to send on every tick."""

from typing import Any, Literal

Path = tuple[str | int, ...]
# `set` replaces the value at the path. On the list at the path, `push` adds a first item,
# and `slide` adds a first item and drops the last.
Change = tuple[Literal["set", "push", "slide"], Path, Any]


def patched(state: dict[str, Any], changes: list[Change]) -> dict[str, Any]:
    """Return a new state with the changes made. Earlier views still use the old one."""
    for verb, path, value in changes:
        state = _changed(state, verb, path, value)
    return state


def _changed(node: Any, verb: str, path: Path, value: Any) -> Any:
    if path:
        copy = node.copy()
        copy[path[0]] = _changed(node[path[0]], verb, path[1:], value)
        return copy
    if verb == "set":
        return value
    return [value, *(node if verb == "push" else node[:-1])]
