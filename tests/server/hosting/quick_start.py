"""Runs the server or one of its child processes as `python -m` would, with shorter timeouts.

    quick_start.py MODULE

The environment variable SHORTEN holds JSON such as {"relay.tunnel.SHORT_WAIT": 10}, which divides
that constant of `dy73_server.hosting` by ten. GUEST_PROGRAM names a script for the browser door to
run in place of the client.
"""

import importlib
import json
import os
import runpy
import sys

RUN_MODULE = (sys.executable, "-P", "-W", "ignore", __file__)


def shorten(running):
    for constant, divisor in json.loads(os.environ.get("SHORTEN", "{}")).items():
        path, _, name = f"dy73_server.hosting.{constant}".rpartition(".")
        if path.rpartition(".")[0] == running:
            module = importlib.import_module(path)
            value = getattr(module, name)
            if isinstance(value, list):
                setattr(module, name, [each / divisor for each in value])
            else:
                setattr(module, name, value / divisor)


def main():
    module = sys.argv.pop(1)
    if module == "dy73_server":
        importlib.import_module("dy73_server.hosting.child_process").RUN_MODULE = RUN_MODULE
    else:
        shorten(module)
    if module == "dy73_server.hosting.web" and (program := os.environ.get("GUEST_PROGRAM")):
        guest_process = importlib.import_module(f"{module}.guest_process")
        guest_process.COMMAND = (sys.executable, "-S", program)
    runpy.run_module(module, run_name="__main__", alter_sys=True)


if __name__ == "__main__":
    main()
