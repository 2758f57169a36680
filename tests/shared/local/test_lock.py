import os
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from filelock import Timeout

from dy73.local.lock import file_lock


@pytest.fixture
def path(tmp_path):
    return str(tmp_path / "lock")


def test_a_lock_has_one_holder_and_any_thread_can_release_it(path):
    first = file_lock(path)
    with ThreadPoolExecutor() as other_thread:
        other_thread.submit(first.acquire).result()
        with pytest.raises(Timeout):
            file_lock(path).acquire()
        first.release()
        with file_lock(path):
            assert os.name == "nt" or stat.S_IMODE(os.stat(path).st_mode) == 0o600


def test_a_lock_dies_with_a_killed_process(path):
    program = (
        "import sys; from dy73.local.lock import file_lock\n"
        "with file_lock(sys.argv[1]): print(flush=True); input()"
    )
    pipe = subprocess.PIPE
    with subprocess.Popen([sys.executable, "-c", program, path], stdin=pipe, stdout=pipe) as holder:
        holder.stdout.readline()
        with pytest.raises(Timeout):
            file_lock(path).acquire()
        holder.kill()
    with file_lock(path).acquire(timeout=5) as lock:
        assert lock.is_locked
