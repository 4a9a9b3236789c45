"""What the functions return."""

import json
from collections.abc import Callable
from typing import Any, NamedTuple, TypedDict

from ._errors import LimitError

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


def report_diagnostics(reply: dict[str, Any], on_diagnostic: OnDiagnostic) -> None:
    for found in reply.get("diagnostics", ()):
        on_diagnostic(Diagnostic(reply.get("page"), found["code"], found["message"], found["line"], found["column"]))


# The child writes one value with nothing before it. json.loads would take twice as long on a small one.
_decode = json.JSONDecoder().raw_decode


def parse(result: bytes, page: str | None) -> Any:
    try:
        return _decode(result.decode())[0]
    except RecursionError:
        raise LimitError("the items are nested too deeply for Python's JSON decoder", page, "item depth") from None
