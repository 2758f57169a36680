"""Set up if need be, then run the tests. Arguments go to pytest."""

import os
import sys

from environment import ROOT, become, prepare

if __name__ == "__main__":
    python = prepare("dev")
    os.chdir(ROOT)
    # Or each worker would compile every test, and each child process every edited module.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    # Most tests wait on sockets and terminals, so more workers than cores still helps.
    become(python, "-m", "pytest", "-q", "-n", "4", "--dist", "worksteal", *sys.argv[1:])
