"""Set up the virtual environment if needed, and run `dy73` with the same arguments."""

import sys

from environment import exec_python, prepare

if __name__ == "__main__":
    exec_python(prepare("play"), "-m", "dy73_client", *sys.argv[1:])
