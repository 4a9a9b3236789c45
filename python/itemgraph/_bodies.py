"""A file in memory that carries pages to a child, on Linux. A pipe would allocate memory anew for each."""

import contextlib
import io
import os
import sys
import tempfile

# A smaller page is quicker in the pipe, and a larger one would stay in memory.
_SIZES = range(16 << 10, 2 << 20)
_STANDARD_STREAMS = 3


def open_file() -> io.FileIO | None:
    """Return None where there is no such file to be had."""
    if sys.platform == "linux":
        with contextlib.suppress(OSError), tempfile.TemporaryFile(dir="/dev/shm", buffering=0) as nameless:
            # Many builds of Python lack memfd_create, and some O_TMPFILE, which tempfile does without.
            file = io.FileIO(os.dup(nameless.fileno()), "r+")
            if file.fileno() >= _STANDARD_STREAMS:  # or the child's own would replace it
                return file
            file.close()
    return None


def put(file: io.FileIO | None, body: bytes) -> bool:
    """Write a body at the start of the file if that is worth doing, and say whether it is there."""
    if sys.platform == "linux" and file is not None and len(body) in _SIZES:
        with contextlib.suppress(OSError):
            return os.pwrite(file.fileno(), body, 0) == len(body)
    return False
