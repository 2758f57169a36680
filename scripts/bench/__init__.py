"""The parts of the server and Snake benchmarks. They need Linux, and the `dev` extra."""

import compileall
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent.parent
sys.path.append(str(ROOT))  # the tests' server process and pty serve here too
for package in ("shared", "server", "client"):  # as they are once installed
    compileall.compile_dir(ROOT / package, quiet=1)
