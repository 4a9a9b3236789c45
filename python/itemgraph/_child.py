"""One child process, and the frames of docs/protocol.md."""

import contextlib
import json
import math
import os
import struct
import subprocess
import sys
import threading
import weakref
from collections.abc import Iterable, Mapping
from typing import Any

from ._binary import find_binary
from ._bodies import Bodies, open_bodies
from ._errors import ChildError, OptionError
from ._pipes import open_pipes

Header = dict[str, Any]

_PROTOCOL = 1
_PREFIX = struct.Struct(">IQ")
_IN_FILE = 1 << 63  # in a body's length
_MAX_HEADER = 128 << 20
_READ_SIZE = 64 << 10
_DEFAULT_TIMEOUT = 60
_EXIT_TIME = 2  # seconds for a child that has been killed, or has closed its pipes


class ChildDied(Exception):
    """The child has ended. The message says how."""


def _plain(value: object) -> object:
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    if isinstance(value, Iterable) and not isinstance(value, (Mapping, bytes)):
        return list(value)
    raise TypeError(f"{value!r:.60} is not a string, a number, a boolean, a path or a list")


_to_json = json.JSONEncoder(separators=(",", ":"), allow_nan=False, check_circular=False, default=_plain).encode


def frame(header: Header, body: bytes = b"") -> list[bytes]:
    """Return the parts of a request. The body is not copied."""
    try:
        text = _to_json(header).encode()
    except (TypeError, ValueError) as error:
        raise OptionError(str(error)) from None
    return [_PREFIX.pack(len(text), len(body)) + text, body]


class Child:
    """A running `itemgraph pipe`, for one thread at a time. It is stopped when the last reference to it goes."""

    def __init__(self, folder: str | None = None) -> None:
        self._owner = 0  # the process that may use and stop it
        self._unread = b""
        binary = find_binary()
        timeout = _timeout()
        with _starting, contextlib.ExitStack() as unless_started:
            self._bodies = open_bodies()
            if self._bodies is not None:
                unless_started.callback(self._bodies.close)
            self._process = _start(binary, folder, self._bodies)
            unless_started.pop_all()
            self.pipes = open_pipes(self._process, timeout)
            self._owner = os.getpid()
            _children.add(self)
        try:
            if self.receive()[0].get("protocol") != _PROTOCOL:
                raise ChildDied("speaks another version of the protocol")
        except BaseException:
            self.stop()
            raise

    def is_usable(self) -> bool:
        """Writing to a dead child would kill a program that has restored the default for SIGPIPE."""
        return self._owner == os.getpid() and self._process.poll() is None

    def send(self, request: list[bytes]) -> None:
        start, body = request
        if self._bodies is not None and self._bodies.put(body):
            header = start[_PREFIX.size :]
            request = [_PREFIX.pack(len(header), len(body) | _IN_FILE) + header]
        try:
            self.pipes.write(request)
        except TimeoutError:
            raise self._stuck() from None
        except OSError:
            raise self._died() from None

    def receive(self) -> tuple[Header, bytes]:
        data = self._extend(self._unread, _PREFIX.size)
        header_size, body_size = _PREFIX.unpack_from(data)
        if header_size > _MAX_HEADER:
            raise ChildDied("wrote something that is not a frame")
        body_start = _PREFIX.size + header_size
        end = body_start + body_size
        if len(data) < end:
            data = self._extend(data, end)
        self._unread = data[end:]
        text = data[_PREFIX.size : body_start]
        return {} if text == b"{}" else json.loads(text), data[body_start:end]

    def _extend(self, data: bytes, size: int) -> bytes:
        """Read until there are at least so many bytes."""
        parts = [data]
        missing = size - len(data)
        while missing > 0:
            try:
                part = self.pipes.read(_READ_SIZE)
            except TimeoutError:
                raise self._stuck() from None
            if not part:
                raise self._died()
            parts.append(part)
            missing -= len(part)
        return b"".join(parts)

    def _stuck(self) -> ChildError:
        return ChildError(f"itemgraph did not answer for {self.pipes.timeout:g} s; ITEMGRAPH_TIMEOUT sets that time")

    def _died(self) -> ChildDied:
        try:
            status = self._process.wait(_EXIT_TIME)
        except subprocess.TimeoutExpired:
            return ChildDied("closed its pipes")
        return ChildDied(f"was killed by signal {-status}" if status < 0 else f"ended with status {status}")

    def stop(self) -> None:
        """End the child. It holds nothing that needs saving, so it is not asked first."""
        self.disown_if_inherited()
        if self._owner:
            self._process.kill()
            self._close()
            with contextlib.suppress(subprocess.TimeoutExpired):
                self._process.wait(_EXIT_TIME)
            self._owner = 0

    def disown_if_inherited(self) -> None:
        """After a fork, let go of a child that goes on serving the process that started it."""
        if self._owner not in (0, os.getpid()):
            self._owner = 0
            self._process.returncode = 0  # so that Popen neither signals it nor waits for it
            self._close()

    def _close(self) -> None:
        self.pipes.close()
        if self._bodies is not None:
            self._bodies.close()

    def __del__(self) -> None:
        if self._owner:
            self.stop()


def _timeout() -> float:
    text = os.environ.get("ITEMGRAPH_TIMEOUT") or _DEFAULT_TIMEOUT
    with contextlib.suppress(ValueError):
        if 0 < float(text) < math.inf:
            return float(text)
    raise OptionError(f"ITEMGRAPH_TIMEOUT is a number of seconds above 0, not {text!r}")


def _start(binary: str, folder: str | None, bodies: Bodies | None) -> subprocess.Popen[bytes]:
    shared = [] if bodies is None else [bodies.file.fileno()]
    environment = os.environ | {"ITEMGRAPH_BODY_FD": "".join(map(str, shared))}
    # In a group of its own, the child is out of reach of the terminal's Ctrl-C from its first instruction.
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW
    try:
        return subprocess.Popen(
            [binary, "pipe"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            bufsize=0,  # a buffer has a lock, which a fork could copy while it is held
            cwd=folder,
            env=environment,
            pass_fds=shared,
            start_new_session=True,
            creationflags=flags,
        )
    except OSError as error:
        raise ChildError(f"itemgraph could not be started: {error}") from error


_children: weakref.WeakSet[Child] = weakref.WeakSet()

# A fork waits for this. It would otherwise copy the pipe whose end tells Popen that the child has started, and Popen
# would wait for as long as the copy lived. It is reentrant since gevent's Popen itself forks.
_starting = threading.RLock()


def _after_fork() -> None:
    global _starting
    _starting = threading.RLock()
    for child in list(_children):
        child.disown_if_inherited()


if sys.platform != "win32":
    os.register_at_fork(
        before=lambda: _starting.acquire(), after_in_parent=lambda: _starting.release(), after_in_child=_after_fork
    )
