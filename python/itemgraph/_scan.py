"""Reads many pages, in a child that lasts as long as the scan."""

from __future__ import annotations

import logging
import os
import sys
from collections.abc import Callable, Generator, Iterator
from typing import TYPE_CHECKING

from ._child import Child, ChildDied, Header, frame
from ._errors import ChildError, OptionError, PageError, ScanError, error_in
from ._options import ScanOptions
from ._pipes import enlarge
from ._results import OnDiagnostic, Row, parse, report_diagnostics

if sys.version_info >= (3, 11):
    from typing import Unpack
elif TYPE_CHECKING:
    from typing_extensions import Unpack

_log = logging.getLogger("itemgraph")


def scan(
    *inputs: str | os.PathLike[str],
    on_error: Callable[[PageError], object] | None = None,
    on_diagnostic: OnDiagnostic | None = None,
    **options: Unpack[ScanOptions],
) -> Generator[Row, None, None]:
    """Yield the command's JSON Lines for files, folders, URLs and archives, in order and as they come.

    A page that fails does not stop the others, and is passed to `on_error`. Without that, a table has the reason in
    the page's row. Any other scan logs it at once, and raises ScanError after the last result.
    """
    names = [os.fsdecode(name) for name in inputs]
    # A reserved word, as in from_, has an underscore after it.
    keywords = {name.removesuffix("_"): value for name, value in options.items()}
    request = frame({"command": "scan", "inputs": names, "options": keywords, "diagnostics": on_diagnostic is not None})
    return _scan(request, on_error, on_diagnostic, has_error_rows=options.get("table") is not None)


def _scan(
    request: list[bytes],
    on_error: Callable[[PageError], object] | None,
    on_diagnostic: OnDiagnostic | None,
    has_error_rows: bool,
) -> Generator[Row, None, None]:
    failures: list[PageError] = []
    child = None
    try:
        child = Child()
        for result in _results(child, request, on_diagnostic):
            if not isinstance(result, PageError):
                yield result
            elif on_error is not None:
                on_error(result)
            elif not has_error_rows:
                _log.warning("%s", result)  # a loop that ends early would never hear of it
                failures.append(result)
    except ChildDied as death:
        raise ChildError(f"itemgraph {death}, so the scan is incomplete") from None
    finally:
        if child is not None:
            child.stop()
    if failures:
        raise ScanError(f"pages that failed: {len(failures)}; the first is {failures[0]}", failures)


def _results(child: Child, request: list[bytes], on_diagnostic: OnDiagnostic | None) -> Iterator[Row | PageError]:
    enlarge(child.pipes.replies)
    child.send(request)
    child.pipes.requests.close()
    while True:
        child.disown_if_inherited()
        if child.pipes.replies.closed:
            raise ChildError("a scan cannot go on in another process than the one that began it")
        reply, lines = child.receive()
        if on_diagnostic is not None:
            report_diagnostics(reply, on_diagnostic)
        yield from _contents(reply, lines)
        if not reply.get("more"):
            break
    for what, count in reply.get("skipped", {}).items():
        _log.info("skipped %s: %d", what, count)


def _contents(reply: Header, lines: bytes) -> Iterator[Row | PageError]:
    if "error" in reply:
        error = error_in(reply)
        if isinstance(error, OptionError):
            raise error
        yield error
    for line in lines.splitlines():
        try:
            result = parse(line, reply.get("page"))
        except PageError as too_deep:
            result = too_deep
        yield result
