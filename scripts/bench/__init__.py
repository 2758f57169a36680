"""The parts of the server and Snake benchmarks. They need Linux, and the `dev` extra."""

import compileall
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent.parent
sys.path.append(str(ROOT))  # for the tests' server process and pseudo-terminal
for package in ("shared", "server", "client"):  # an installed package is compiled too
    compileall.compile_dir(ROOT / package, quiet=1)
