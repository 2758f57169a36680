"""Makes the checkout's virtual environment, for play.py and test.py."""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def prepare(extra: str) -> Path:
    """The Python of an environment that holds the project and one of its extras."""
    if sys.version_info < (3, 11):  # noqa: UP036 - this runs before anything checks the version
        sys.exit("DY-73 needs Python 3.11 or later; this is " + sys.version.split()[0] + ".")
    folder = ROOT / f".venv-{sys.platform}-{sys.version_info[0]}.{sys.version_info[1]}"
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    # An editable install points at this folder, so a moved checkout must be installed again.
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    stamp = folder / f"installed-{extra}"
    if python.exists() and stamp.exists() and stamp.read_text() == wanted:
        return python
    print(f"Setting up {folder.name} (only this once)...", file=sys.stderr, flush=True)
    if subprocess.call([sys.executable, "-m", "venv", str(folder)]):
        sys.exit("Could not make a virtual environment. On Debian, install python3-venv.")
    install = [str(python), "-m", "pip", "install", "-q", "--disable-pip-version-check"]
    if subprocess.call([*install, "-e", f".[{extra}]"], cwd=ROOT, stdout=sys.stderr):
        sys.exit("Could not install DY-73's libraries; pip says why above.")
    # pip compiles what it copies, but an editable install is not copied.
    subprocess.call([python, "-m", "compileall", "-q", "shared", "server", "client"], cwd=ROOT)
    stamp.write_text(wanted)
    return python


def become(python: Path, *arguments: str) -> None:
    """Hand this process over to the environment's Python."""
    command = [str(python), *arguments]
    if os.name != "nt":
        os.execv(python, command)
    import signal

    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is for the child to handle
    sys.exit(subprocess.call(command))
