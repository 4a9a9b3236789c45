"""Reads many pages, in a child that lasts as long as the scan."""

import logging
import os
from collections.abc import Callable, Generator, Iterable, Iterator
from typing import Any, TypeVar

from ._child import Child, ChildDied, Header, frame
from ._empty import ListedRow
from ._errors import ChildError, OptionError, PageError, ScanError, error_in
from ._mistakes import check_kind, refuse_extructs
from ._pipes import enlarge
from ._results import OnDiagnostic, Row, parse, report
from ._rowscan import RowScan

Input = str | os.PathLike[str]
Inputs = Input | Iterable[Input]
OnError = Callable[[PageError], object]

_T = TypeVar("_T")

_log = logging.getLogger("itemgraph")


def scan(
    *inputs: Inputs, on_error: OnError | None = None, on_diagnostic: OnDiagnostic | None = None, **options: Any
) -> Generator[Row, None, None]:
    """Yield the command's JSON Lines for files, folders, URLs and archives, in order and as they come.

    With `table` or `fields` the result is a RowScan, which can also become a data frame.
    A page that fails does not stop the others, and is passed to `on_error`. Without that, a table has the reason in
    the page's row. Any other scan logs it at once, and raises ScanError after the last result.
    """
    # A reserved word, as in from_, has an underscore after it.
    keywords = {name.removesuffix("_"): _kept(value) for name, value in options.items()}
    refuse_extructs(keywords, address_keyword="base")
    is_table = keywords.get("table") is not None
    if is_table:
        check_kind(keywords["table"])
    header: Header = {"command": "scan", "inputs": _names(inputs), "options": keywords}
    header["diagnostics"] = on_diagnostic is not None

    results = _scan(frame(header), _Lines(), on_error, on_diagnostic, is_table)
    if not is_table and options.get("fields") is None:
        return results
    for_parquet = frame(header | {"parquet": True})
    return RowScan(results, lambda: _scan(for_parquet, _whole, on_error, on_diagnostic, is_table))


def _kept(value: object) -> object:
    """An iterator, as from Path.glob, could be written into only one of a scan's two requests."""
    return list(value) if isinstance(value, Iterator) else value


def _names(inputs: Iterable[Inputs]) -> list[str]:
    names = []
    for given in inputs:
        several = [given] if isinstance(given, (str, bytes, os.PathLike)) else given
        names += [os.fsdecode(name) for name in several]
    return names


def _scan(
    request: list[bytes],
    decode: Callable[[Header, bytes], Iterator[_T | PageError]],
    on_error: OnError | None,
    on_diagnostic: OnDiagnostic | None,
    has_error_rows: bool,
) -> Generator[_T, None, None]:
    failures: list[PageError] = []

    def fail(error: PageError | OptionError) -> None:
        if isinstance(error, OptionError):
            raise error
        if on_error is not None:
            on_error(error)
        elif not has_error_rows:
            _log.warning("%s", error)  # a loop that ends early would never hear of it
            failures.append(error)

    child = None
    try:
        child = Child()
        for reply, body in _frames(child, request):
            report(reply, on_diagnostic)
            if "error" in reply:
                fail(error_in(reply))
            for result in decode(reply, body):
                if isinstance(result, PageError):
                    fail(result)
                else:
                    yield result
    except ChildDied as death:
        raise ChildError(f"itemgraph {death}, so the scan is incomplete") from None
    finally:
        if child is not None:
            child.stop()
    if failures:
        raise ScanError(f"pages that failed: {len(failures)}; the first is {failures[0]}", failures)


def _frames(child: Child, request: list[bytes]) -> Iterator[tuple[Header, bytes]]:
    enlarge(child.pipes.replies)
    child.send(request)
    child.pipes.requests.close()
    while True:
        child.disown_if_inherited()
        if child.pipes.replies.closed:
            raise ChildError("a scan cannot go on in another process than the one that began it")
        reply, body = child.receive()
        yield reply, body
        if not reply.get("more"):
            break
    for what, count in reply.get("skipped", {}).items():
        _log.info("skipped %s: %d", what, count)


class _Lines:
    """Decodes the lines of one scan."""

    def __init__(self) -> None:
        self._columns: list[str] | None = None

    def __call__(self, reply: Header, body: bytes) -> Iterator[Row | PageError]:
        self._columns = reply.get("columns", self._columns)
        for line in body.splitlines():
            try:
                result = parse(line, reply.get("page"))
            except PageError as too_deep:
                result = too_deep
            else:
                if self._columns is not None:
                    result = ListedRow(result)
                    result.columns = self._columns
            yield result


def _whole(_: Header, body: bytes) -> Iterator[bytes]:
    yield body
