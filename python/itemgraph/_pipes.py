"""Reads and writes a child's pipes without ever waiting too long for it."""

import contextlib
import os
import select
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from functools import partial
from typing import IO, TypeVar

_T = TypeVar("_T")

# A page that fits in the pipe is handed over without waiting for the child in between.
_PIPE_SIZE = 1 << 20
_F_SETPIPE_SZ = 1031  # on every Linux; a Python that was built with old headers has no name for it
_LONGEST_POLL = 2**31 - 1  # milliseconds


class Pipes:
    """The two pipes of a process. A read or write raises TimeoutError after `timeout` seconds without progress."""

    def __init__(self, process: subprocess.Popen[bytes], timeout: float) -> None:
        assert process.stdin is not None and process.stdout is not None
        self.requests = process.stdin
        self.replies = process.stdout
        self.timeout = timeout

    def read(self, most: int) -> bytes:
        """Return some bytes, or none if the child has ended."""
        raise NotImplementedError

    def write(self, parts: list[bytes]) -> None:
        raise NotImplementedError

    def close(self) -> None:
        self.requests.close()
        self.replies.close()


if sys.platform != "win32":

    class PolledPipes(Pipes):
        """Waits with poll. That needs no thread, so a program can still fork safely."""

        def __init__(self, process: subprocess.Popen[bytes], timeout: float) -> None:
            super().__init__(process, timeout)
            os.set_blocking(self.requests.fileno(), False)
            self._milliseconds = min(timeout * 1000, _LONGEST_POLL)
            self._writable = select.poll()
            self._writable.register(self.requests, select.POLLOUT)
            self._readable = select.poll()
            self._readable.register(self.replies, select.POLLIN)

        def read(self, most: int) -> bytes:
            if not self._readable.poll(self._milliseconds):
                raise TimeoutError
            return os.read(self.replies.fileno(), most)

        def write(self, parts: list[bytes]) -> None:
            left: list[bytes | memoryview] = [*parts]
            while left:
                try:
                    written = os.writev(self.requests.fileno(), left)
                except BlockingIOError:
                    if not self._writable.poll(self._milliseconds):
                        raise TimeoutError from None
                    continue
                while left and written >= len(left[0]):
                    written -= len(left.pop(0))
                if left:
                    left[0] = memoryview(left[0])[written:]


class WatchedPipes(Pipes):
    """Blocks, while a thread stands by to kill a child that takes too long. Windows cannot poll a pipe."""

    def __init__(self, process: subprocess.Popen[bytes], timeout: float) -> None:
        super().__init__(process, timeout)
        self._waiting_since: float | None = None
        self._timed_out = False
        threading.Thread(target=self._watch, args=[process], name="itemgraph watchdog", daemon=True).start()

    def read(self, most: int) -> bytes:
        return self._watched(partial(os.read, self.replies.fileno(), most))

    def write(self, parts: list[bytes]) -> None:
        for part in parts:
            left = memoryview(part)
            while left:
                written = self._watched(partial(os.write, self.requests.fileno(), left))
                left = left[written:]

    def _watched(self, operation: Callable[[], _T]) -> _T:
        self._waiting_since = time.monotonic()
        try:
            return operation()
        finally:
            self._waiting_since = None
            if self._timed_out:
                raise TimeoutError

    def _watch(self, process: subprocess.Popen[bytes]) -> None:
        while not self.replies.closed:
            time.sleep(min(self.timeout / 4, 1))
            since = self._waiting_since
            if since is not None and time.monotonic() - since > self.timeout:
                self._timed_out = True
                process.kill()


def open_pipes(process: subprocess.Popen[bytes], timeout: float) -> Pipes:
    if sys.platform != "win32" and hasattr(select, "poll"):
        return PolledPipes(process, timeout)
    return WatchedPipes(process, timeout)


def enlarge(pipe: IO[bytes]) -> None:
    """Linux limits each user's total, so this is only for the pipe that carries the most."""
    if sys.platform == "linux":
        import fcntl

        with contextlib.suppress(OSError):
            fcntl.fcntl(pipe, _F_SETPIPE_SZ, _PIPE_SIZE)
