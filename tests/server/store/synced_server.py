"""`dy73-server`, keeping a copy of each journal file as it was when SQLite last synced it.

Those copies are all that a power failure is sure to leave. They go in the folder `synced` beside
the data directory, and `syncs` there gains a byte for each.
"""

import _sqlite3
import ctypes
import runpy
import shutil
from ctypes import CFUNCTYPE, POINTER, c_char_p, c_int, c_void_p
from pathlib import Path

Open = CFUNCTYPE(c_int, c_void_p, c_void_p, c_void_p, c_int, c_void_p)
Sync = CFUNCTYPE(c_int, c_void_p, c_int)


class Vfs(ctypes.Structure):
    """The beginning of `sqlite3_vfs`."""

    _fields_ = (("numbers", c_int * 3), ("pointers", c_void_p * 3), ("open", c_void_p))


class Methods(ctypes.Structure):
    """`sqlite3_io_methods`, version 3."""

    _fields_ = (
        ("version", c_int), ("before", c_void_p * 4), ("sync", c_void_p), ("after", c_void_p * 13),
    )  # fmt: skip


sqlite = ctypes.CDLL(getattr(_sqlite3, "__file__", None))
sqlite.sqlite3_vfs_find.restype = POINTER(Vfs)
vfs = sqlite.sqlite3_vfs_find(None).contents
real_open, kept_alive = Open(vfs.open), []


@Open
def open_and_watch(own_vfs, name, file, flags, given_flags):
    status = real_open(own_vfs, name, file, flags, given_flags)
    if name and not status:
        watch(Path(c_char_p(name).value.decode()), ctypes.cast(file, POINTER(POINTER(Methods))))
    return status


def watch(path, file):
    methods = Methods.from_buffer_copy(file[0].contents)
    real_sync, synced = Sync(methods.sync), path.parent.with_name("synced")

    @Sync
    def sync_and_copy(own_file, flags):
        synced.mkdir(exist_ok=True)
        if not path.name.endswith("-journal"):  # SQLite deletes that one, to commit
            shutil.copyfile(path, synced / "copying")
            (synced / "copying").replace(synced / path.name)
        with (synced / "syncs").open("ab") as count:
            count.write(b".")
        return real_sync(own_file, flags)

    methods.sync = ctypes.cast(sync_and_copy, c_void_p)
    kept_alive.append((methods, sync_and_copy))
    file[0] = ctypes.pointer(methods)


if __name__ == "__main__":
    vfs.open = ctypes.cast(open_and_watch, c_void_p)
    runpy.run_module("dy73_server", run_name="__main__")
