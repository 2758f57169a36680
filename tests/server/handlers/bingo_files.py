"""Stored Bingo saves, for the tests of the save directory."""

from tests.harness import ROOT

FIXTURES = ROOT / "tests" / "fixtures" / "bingo"
ORIGINAL = (FIXTURES / "original-under-way.bng").read_bytes()
OURS = (FIXTURES / "version-1.bng").read_bytes()


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}
