"""A file in memory that carries pages to a child, on Linux. Both map it, so a page is copied only once."""

import contextlib
import io
import mmap
import os
import sys
import tempfile

# A smaller page is as quick in the pipe, and a larger one would stay in memory.
_SIZES = range(4 << 10, 2 << 20)
_STANDARD_STREAMS = 3


class Bodies:
    """The file, which is written through its mapping."""

    def __init__(self, descriptor: int) -> None:
        self._memory = mmap.mmap(descriptor, _SIZES.stop)
        self.file = io.FileIO(os.dup(descriptor), "r+")

    def put(self, body: bytes) -> bool:
        """Write a body at the start of the file if that is worth doing, and say whether it is there."""
        if len(body) not in _SIZES:
            return False
        self._memory[: len(body)] = body
        return True

    def close(self) -> None:
        self._memory.close()
        self.file.close()


def open_bodies() -> Bodies | None:
    """Return None where there is no such file to be had."""
    if sys.platform == "linux":
        # Many builds of Python lack memfd_create, and some O_TMPFILE, which tempfile does without.
        with contextlib.suppress(OSError), tempfile.TemporaryFile(dir="/dev/shm", buffering=0) as nameless:
            # Writing to a mapping would kill the program if /dev/shm were full by then.
            os.posix_fallocate(nameless.fileno(), 0, _SIZES.stop)
            bodies = Bodies(nameless.fileno())
            if bodies.file.fileno() >= _STANDARD_STREAMS:  # or the child's own would replace it
                return bodies
            bodies.close()
    return None
