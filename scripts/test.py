"""Set up the virtual environment if needed, and run the tests. Arguments go to pytest.

With --lowest, they run against the lowest version of each library that pyproject.toml allows.
"""

import os
import sys

from environment import ROOT, exec_python, prepare

if __name__ == "__main__":
    arguments = [word for word in sys.argv[1:] if word != "--lowest"]
    python = prepare("dev", lowest="--lowest" in sys.argv)
    os.chdir(ROOT)
    # Without cached bytecode, every worker and child process would compile the code again.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    # Most tests wait on sockets and terminals, so more workers than cores still helps.
    exec_python(python, "-m", "pytest", "-q", "-n", "6", "--dist", "worksteal", *arguments)
