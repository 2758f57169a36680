"""What the import contracts cannot say of the source."""

import ast

from tests.harness import ROOT

# What a table is made of, and the one module that may assign to each part's fields.
OWNERS = {"table": "table", "clock": "clock", "seating": "seating", "seat": "seating"}
OWNERS |= {"sealing": "sealing", "play": "play"}


def test_a_table_and_its_parts_change_only_through_their_methods():
    trespasses = []
    for path in (ROOT / "server").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store):
                holder = ast.unparse(node.value).rpartition(".")[2]
                if OWNERS.get(holder, path.stem) != path.stem:
                    trespasses.append(f"{path.name}: {ast.unparse(node)}")
    assert trespasses == []


def test_time_is_measured_by_the_fine_clock():
    """Before Python 3.13, `monotonic()` on Windows steps by 15.6 ms. `View.deadline` goes by it."""
    sources = [
        path for top in ("shared", "server", "client") for path in (ROOT / top).rglob("*.py")
    ]
    users = {path.name for path in sources if "time.monotonic" in path.read_text("utf-8")}
    assert users == {"view.py", "playback.py"}
