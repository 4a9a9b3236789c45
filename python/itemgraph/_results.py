"""What the functions return."""

import json
import sys
import warnings
from collections.abc import Callable
from types import FrameType
from typing import Any, NamedTuple, TypedDict

from ._errors import LimitError, PageWarning

Row = dict[str, Any]


class _ItemParts(TypedDict, total=False):
    type: list[str]
    id: str
    syntax: str
    reverse: dict[str, list[Any]]


class Item(_ItemParts):
    """An item. Each value of a property is a string or another item."""

    properties: dict[str, list[Any]]


class Document(TypedDict):
    """The top-level items of a page."""

    items: list[Item]


class Diagnostic(NamedTuple):
    """Something in a page that was left out or repaired. `line` and `column` count from 1."""

    page: str | None
    code: str
    message: str
    line: int
    column: int


OnDiagnostic = Callable[[Diagnostic], object]


def report(reply: dict[str, Any], on_diagnostic: OnDiagnostic | None) -> None:
    """Pass on a reply's diagnostics and warnings."""
    page = reply.get("page")
    if on_diagnostic is not None:
        for found in reply.get("diagnostics", ()):
            on_diagnostic(Diagnostic(page, found["code"], found["message"], found["line"], found["column"]))
    for found in reply.get("warnings", ()):
        # The text does not name the page, so Python shows it once for a line of the program, and not for every page.
        warnings.warn(PageWarning(found["message"], page, found["code"]), stacklevel=_level_of_caller())


def _level_of_caller() -> int:
    """Count the frames up to the first that is outside this package."""
    level = 1
    frame: FrameType | None = sys._getframe(1)
    while frame is not None and frame.f_globals.get("__package__") == __package__:
        level += 1
        frame = frame.f_back
    return level


# The child writes one value with nothing before it. json.loads would take twice as long on a small one.
_decode = json.JSONDecoder().raw_decode


def parse(result: bytes, page: str | None) -> Any:
    try:
        return _decode(result.decode())[0]
    except RecursionError:
        raise LimitError("the items are nested too deeply for Python's JSON decoder", page, "item depth") from None
