"""What is installed on which system, and what works when something cannot be."""

import os
import re
import subprocess
import sys
import sysconfig
import tomllib

import pytest
from packaging.requirements import Requirement

import environment
from dy73_client.ui.kit.device.unusable import NEWEST_ON_WINDOWS, no_curses
from tests.harness import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
LISTED = PROJECT["dependencies"] + PROJECT["optional-dependencies"]["ssh"]
REQUIRED = {each.name: each for each in map(Requirement, LISTED)}
NEWEST, TOO_NEW = (f"3.{NEWEST_ON_WINDOWS[1] + more}" for more in (0, 1))


@pytest.mark.parametrize(
    ("system", "python", "machine", "wanted"),
    [
        ("win32", NEWEST, "AMD64", {"windows-curses"}),
        ("win32", TOO_NEW, "AMD64", set()),
        ("win32", "3.12", "ARM64", set()),
        ("darwin", TOO_NEW, "x86_64", {"asyncssh"}),
    ],
)
def test_a_system_is_asked_only_for_what_it_can_have(system, python, machine, wanted):
    facts = {"sys_platform": system, "python_version": python, "platform_machine": machine}
    marked = [each for each in REQUIRED.values() if each.marker]
    assert {each.name for each in marked if each.marker.evaluate(facts)} == wanted


def test_every_library_has_a_lowest_version_and_each_is_the_one_that_is_tested():
    groups = [PROJECT["dependencies"], *PROJECT["optional-dependencies"].values()]
    declared = [Requirement(each) for group in groups for each in group]
    floors = {(each.name, bound.version) for each in declared for bound in each.specifier}
    pins = map(Requirement, environment.lowest_versions())
    assert {(pin.name, str(pin.specifier).removeprefix("==")) for pin in pins} == floors
    assert {name for name, _ in floors} >= REQUIRED.keys()


def test_the_pyzmq_releases_that_crash_on_windows_are_ruled_out():
    assert list(REQUIRED["pyzmq"].specifier.filter(["26.0.3", "26.1.1", "26.2.0"])) == ["26.2.0"]


def test_only_the_arcade_needs_curses():
    program = """
import runpy, sys
sys.modules["_curses"] = None
for command in sys.argv[1:]:
    module, *sys.argv[1:] = command.split()
    try:
        runpy.run_module(module, run_name="__main__")
    except SystemExit as stopped:
        print("exit status", stopped.code)
"""
    expected = {
        "dy73_client roll 7000+73": ("7073", "0"),
        "dy73_client odds 2d6": ("%", "0"),
        "dy73_client --help": ("join", "0"),
        "dy73_server --help": ("--port", "0"),
        "dy73_client play": ("The arcade needs curses", "1"),
    }
    command = [sys.executable, "-u", "-c", program, *expected]
    output = subprocess.check_output(command, stderr=subprocess.STDOUT).decode(errors="replace")
    runs = re.findall(r"(?s)(.*?)exit status (\S+)", output)
    for (said, status), (wanted, wanted_status) in zip(runs, expected.values(), strict=True):
        assert wanted in said and status == wanted_status and "Traceback" not in said


@pytest.mark.parametrize(
    ("version", "build", "remedy"),
    [
        ((3, 99), "win-amd64", f"Python {NEWEST} for x64"),
        ((3, 12), "win-arm64", f"Python {NEWEST} for x64"),
        ((3, 12), "win-amd64", "pip install windows-curses"),
    ],
)
def test_windows_is_told_how_to_get_curses(monkeypatch, version, build, remedy):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        patch.setattr(sys, "version_info", version)
        patch.setattr(sysconfig, "get_platform", lambda: build)
        said = str(no_curses())
    assert remedy in said


@pytest.mark.skipif(os.name == "nt", reason="stands in for pip with a shell script")
def test_the_game_is_installed_from_wheels_even_if_the_ssh_extra_cannot_be(tmp_path):
    python, log = tmp_path / "python", tmp_path / "log"
    python.write_text(f'#!/bin/sh\necho "$*" >> "{log}"\ncase "$*" in *.\\[*) exit 1; esac\n')
    python.chmod(0o700)
    environment.install(python, environment.WAYS["play"])
    first, second = log.read_text().splitlines()
    assert first.endswith("--prefer-binary -e .[ssh] --only-binary=cryptography")
    assert second.endswith("--prefer-binary -e .")
    with pytest.raises(SystemExit, match="Could not install"):
        environment.install(python, environment.WAYS["dev"])
