"""Before Python 3.13, `time.monotonic()` on Windows steps by 15.6 ms, which made pings read 0."""

from tests.harness import ROOT


def test_only_the_turn_deadline_uses_the_coarse_clock():
    """`View.deadline` is documented to go by it."""
    sources = [
        path for top in ("shared", "server", "client") for path in (ROOT / top).rglob("*.py")
    ]
    users = {path.name for path in sources if "time.monotonic" in path.read_text("utf-8")}
    assert users == {"view.py", "playback.py"}
