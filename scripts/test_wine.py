"""Run the tests with Windows' Python under Wine. Arguments go to pytest.

Needs wine and micromamba on an x86-64 Linux machine. The first run makes .venv-wine.
`--python ARGUMENTS` runs that Python instead: `--python -m dy73_client` is the arcade.
`--lowest` uses the lowest version of each library that pyproject.toml allows.
"""

import hashlib
import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

from environment import ROOT, lowest_versions

LOWEST = "--lowest" in sys.argv
FOLDER = ROOT / (".venv-wine-lowest" if LOWEST else ".venv-wine")
PYTHON = FOLDER / "python"
VERSION = "3.11"
# pip evaluates markers for this machine, so packages that only Windows needs must be listed.
WINDOWS_ONLY = ["colorama"]
# Checkers that no test runs, and whose wheels are large.
UNUSED = {"import-linter", "msgpack-types", "mypy", "ruff"}


def windows_path(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


def requirements() -> list[str]:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    listed = project["dependencies"] + project["optional-dependencies"]["dev"]
    listed += lowest_versions() if LOWEST else []
    return [each.partition(";")[0] for each in listed if each not in UNUSED] + WINDOWS_ONLY


def wine_environment() -> dict[str, str]:
    return os.environ | {
        "WINEPREFIX": str(FOLDER / "prefix"),
        "WINEPATH": windows_path(PYTHON / "Library" / "bin"),
        "WINEDEBUG": "-all",
        "WINEDLLOVERRIDES": "mscoree,mshtml=",  # or Wine offers to download Mono and Gecko
        "PYTHONPYCACHEPREFIX": windows_path(FOLDER / "pycache"),
    }


def run(*command: str | Path, environment: dict[str, str] | None = None) -> None:
    if subprocess.call(command, env=environment, stdout=sys.stderr):
        sys.exit(f"Could not set up {FOLDER.name}; the reason is above.")


def prepare() -> None:
    wanted = hashlib.sha256(repr((requirements(), VERSION, ROOT)).encode()).hexdigest()
    stamp = FOLDER / "installed"
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print(f"Setting up {FOLDER.name} (only this once)...", file=sys.stderr, flush=True)
    shutil.rmtree(FOLDER, ignore_errors=True)
    FOLDER.mkdir()
    run(
        *("micromamba", "create", "--yes", "--quiet", "--prefix", PYTHON),
        *("--platform", "win-64", "--channel", "conda-forge", f"python={VERSION}"),
    )
    packages = PYTHON / "Lib" / "site-packages"
    run(
        *(sys.executable, "-m", "pip", "install", "--quiet", "--upgrade", "--no-compile"),
        *("--platform", "win_amd64", "--python-version", VERSION, "--only-binary", ":all:"),
        *("--target", packages, *requirements()),
    )
    sources = [windows_path(ROOT / part) for part in ("shared", "server", "client")]
    (packages / "dy73.pth").write_text("\n".join(sources) + "\n")
    run("wine", "winecfg", "-v", "win10", environment=wine_environment())
    stamp.write_text(wanted)


def main() -> int:
    for tool in ("wine", "micromamba"):
        if shutil.which(tool) is None:
            sys.exit(f"This script needs {tool}; docs/platforms.md says how to set up.")
    prepare()
    arguments = [word for word in sys.argv[1:] if word != "--lowest"]
    if arguments[:1] == ["--python"]:
        arguments = arguments[1:]
    else:
        arguments = ["-m", "pytest", "-q", "-p", "no:cacheprovider", *arguments]
    command = ["wine", str(PYTHON / "python.exe"), *arguments]
    if sys.stdin.isatty() and sys.stdout.isatty() and sys.stderr.isatty():
        return subprocess.call(command, cwd=ROOT, env=wine_environment())
    # Windows' Python cannot start with a Unix file as a standard stream, but it can with a pipe.
    with subprocess.Popen(
        command,
        cwd=ROOT,
        env=wine_environment(),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    ) as wine:
        while wine.stdout and (output := os.read(wine.stdout.fileno(), 4096)):
            sys.stdout.buffer.write(output)
            sys.stdout.flush()
    return wine.returncode


if __name__ == "__main__":
    sys.exit(main())
