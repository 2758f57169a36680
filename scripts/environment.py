"""Makes the checkout's virtual environment, for play.py and test.py."""

import hashlib
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


# For each purpose, the arguments to try with pip, in order, until one set installs.
WAYS = {
    "dev": [["-e", ".[dev]"]],
    "play": [
        # Markers cannot tell an x64 Python on ARM, which can have curses, from a native one.
        ["-e", ".", "windows-curses"]
        if sys.platform == "win32"
        else ["-e", ".[ssh]", "--only-binary=cryptography"],  # building it needs Rust
        ["-e", "."],
    ],
}


def lowest_versions() -> "list[str]":
    """Every requirement in pyproject.toml that has a lowest version, pinned to that version."""
    import tomllib  # not at the top: Python 3.10 lacks it, and must reach `prepare`'s message

    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    groups = [project["dependencies"], *project["optional-dependencies"].values()]
    pins = (re.subn(r"^([\w.-]+)>=", r"\1==", each) for group in groups for each in group)
    return [pin for pin, has_floor in pins if has_floor]


def prepare(purpose: str, lowest: bool = False) -> Path:
    """Create or update the environment for a purpose, "play" or "dev", and return its Python.

    With `lowest`, it is a separate environment with the oldest libraries that the project allows.
    """
    if sys.version_info < (3, 11):  # noqa: UP036 - this runs before anything checks the version
        sys.exit("DY-73 needs Python 3.11 or later; this is " + sys.version.split()[0] + ".")
    name = f".venv-{sys.platform}-{sys.version_info[0]}.{sys.version_info[1]}"
    folder = ROOT / (name + "-lowest" if lowest else name)
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    # An editable install points at this folder, so a moved checkout must be installed again.
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    stamp = folder / f"installed-{purpose}"
    if python.exists() and stamp.exists() and stamp.read_text() == wanted:
        return python
    print(f"Setting up {folder.name} (only this once)...", file=sys.stderr, flush=True)
    if subprocess.call([sys.executable, "-m", "venv", str(folder)]):
        sys.exit("Could not make a virtual environment. On Debian, install python3-venv.")
    pins = lowest_versions() if lowest else []
    install(python, [way + pins for way in WAYS[purpose]])
    # pip compiles what it copies, but an editable install is not copied.
    subprocess.call([python, "-m", "compileall", "-q", "shared", "server", "client"], cwd=ROOT)
    stamp.write_text(wanted)
    return python


def install(python: Path, ways: "list[list[str]]") -> None:
    pip = [str(python), "-m", "pip", "install", "-q", "--disable-pip-version-check"]
    for way in ways:
        if way is not ways[0]:
            print("Trying again without the optional libraries...", file=sys.stderr, flush=True)
        # The newest release of a library may have no wheel for this machine, and an older one may.
        if not subprocess.call([*pip, "--prefer-binary", *way], cwd=ROOT, stdout=sys.stderr):
            return
    advice = ""
    if sys.platform == "win32" and sys.maxsize < 2**32:
        advice = " Use a 64-bit Python: msgspec has no wheel for a 32-bit one."
    sys.exit("Could not install DY-73's libraries; pip says why above." + advice)


def exec_python(python: Path, *arguments: str) -> None:
    """Replace this process with the environment's Python. On Windows, run it and exit."""
    command = [str(python), *arguments]
    if os.name != "nt":
        os.execv(python, command)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is for the child to handle
    sys.exit(subprocess.call(command))
