"""Shares children between the threads of a process.

A child serves one call at a time, so a call that is interrupted or a page that kills its child costs no other call.
A second child is started only while the first is busy, and there are no more than there are cores.
"""

import atexit
import itertools
import os
import threading

from ._child import Child, ChildDied, Header
from ._errors import ChildError
from ._pipes import enlarge

# A child may have been killed for a reason of its own, so a call gets another. A page that kills both gets no more.
_ATTEMPTS = 2


class _Slot:
    """The place of one child."""

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self._idle: Child | None = None

    def exchange(self, request: list[bytes]) -> tuple[Header, bytes]:
        # The child is out of the slot until its reply is whole. Wherever an exception strikes, KeyboardInterrupt
        # included, no later call can get the rest of this one's reply.
        child = self._idle
        self._idle = None
        try:
            if child is None or not child.is_usable():
                child = Child(folder=os.path.abspath(os.sep))  # so as not to keep the working directory in use
                enlarge(child.pipes.requests)
            child.send(request)
            reply = child.receive()
        except BaseException:
            if child is not None:
                child.stop()
            raise
        self._idle = child
        return reply

    def stop_if_idle(self) -> None:
        child = self._idle
        if child is not None and self.lock.acquire(blocking=False):
            child.stop()
            self.lock.release()


class _Pool:
    def __init__(self) -> None:
        self.owner = os.getpid()
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
        # With two or more, a signal handler can make a call while the code that it interrupted is in one.
        self.slots = [_Slot() for _ in range(max(cores, 2))]
        self._turns = itertools.count()

    def choose(self) -> _Slot:
        """Return a slot that is free, or else the next in turn. A wrong guess costs only a wait."""
        for slot in self.slots:
            if not slot.lock.locked():
                return slot
        return self.slots[next(self._turns) % len(self.slots)]


_pool = _Pool()


@atexit.register
def _stop_children() -> None:
    """One that a daemon thread is using ends with its pipes."""
    for slot in _pool.slots:
        slot.stop_if_idle()


def exchange(request: list[bytes]) -> tuple[Header, bytes]:
    """Send a request to a child, and return its reply."""
    global _pool
    # A fork copies locks that no thread will release. Servers that fork from C run no hooks, so this is not one.
    if _pool.owner != os.getpid():
        _pool = _Pool()
    slot = _pool.choose()
    with slot.lock:
        for _ in range(_ATTEMPTS):
            try:
                return slot.exchange(request)
            except ChildDied as death:
                cause = str(death)
    raise ChildError(f"itemgraph {cause}, on the second attempt at this page")
