"""The functions that take one page."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, overload

from ._child import frame
from ._errors import error_in
from ._mistakes import check_kind, refuse_extructs
from ._options import PATHS, BinaryFormat, ExtractOptions, JSONLDOptions, LintFormat, LintOptions, TextFormat
from ._page import Page, describe
from ._pool import exchange
from ._results import Document, OnDiagnostic, Row, parse, report

if sys.version_info >= (3, 11):
    from typing import Unpack
elif TYPE_CHECKING:
    from typing_extensions import Unpack

Fields = str | Sequence[str]
Kind = str | os.PathLike[str] | Sequence[str | os.PathLike[str]]


@overload
def extract(
    html: Page,
    url: str | None = None,
    *,
    format: None = None,
    fields: None = None,
    on_diagnostic: OnDiagnostic | None = None,
    **options: Unpack[ExtractOptions],
) -> Document: ...
@overload
def extract(
    html: Page,
    url: str | None = None,
    *,
    format: None = None,
    fields: Fields,
    on_diagnostic: OnDiagnostic | None = None,
    **options: Unpack[ExtractOptions],
) -> list[Row]: ...
@overload
def extract(
    html: Page,
    url: str | None = None,
    *,
    format: TextFormat,
    fields: Fields | None = None,
    table: Kind | None = None,
    each: bool = False,
    on_diagnostic: OnDiagnostic | None = None,
    **options: Unpack[ExtractOptions],
) -> str: ...
@overload
def extract(
    html: Page,
    url: str | None = None,
    *,
    format: BinaryFormat,
    fields: Fields | None = None,
    table: Kind | None = None,
    each: bool = False,
    on_diagnostic: OnDiagnostic | None = None,
    **options: Unpack[ExtractOptions],
) -> bytes: ...
def extract(html: Page, url: str | None = None, *, on_diagnostic: OnDiagnostic | None = None, **options: Any) -> Any:
    """Return a page's items as `{"items": [...]}`, or with `fields` a list of rows.

    `html` is a str, bytes, or a response of requests, httpx or Scrapy. `url` is its address, which a response has
    already. With `format`, such as "turtle", the result is the text that the command would write.
    `on_diagnostic` is called for each thing in the page that was left out or repaired.
    """
    return _call("extract", html, url, options, on_diagnostic)


def table(
    kind: Kind,
    html: Page,
    url: str | None = None,
    *,
    each: bool = False,
    on_diagnostic: OnDiagnostic | None = None,
    **options: Any,
) -> Any:
    """Return the typed row of a page's main thing, with None in its cells if the page has none.

    `kind` is built in, such as "product", or the path of a TOML file. With "auto" or a list of kinds, the row's "kind"
    says which the page is. With `each`, return a row for every thing.
    """
    check_kind(kind)
    rows = _call("extract", html, url, options | {"table": kind, "each": each}, on_diagnostic)
    return rows if each or options.get("format") is not None else rows[0]


@overload
def lint(html: Page, url: str | None = None, *, format: None = None, **options: Unpack[LintOptions]) -> list[Row]: ...
@overload
def lint(html: Page, url: str | None = None, *, format: LintFormat, **options: Unpack[LintOptions]) -> str: ...
def lint(html: Page, url: str | None = None, **options: Any) -> Any:
    """Return the messages about a page's markup. With `format`, such as "sarif", return their text."""
    return _call("lint", html, url, options, None)


def jsonld(
    html: Page, url: str | None = None, *, on_diagnostic: OnDiagnostic | None = None, **options: Unpack[JSONLDOptions]
) -> list[dict[str, Any]]:
    """Return the objects of a page's JSON-LD blocks as plain dicts: repaired, and otherwise as the page has them."""
    objects: list[dict[str, Any]] = _call("jsonld", html, url, dict(options), on_diagnostic)
    return objects


def _call(
    command: str, html: Page, url: str | None, options: dict[str, Any], on_diagnostic: OnDiagnostic | None
) -> Any:
    wants_objects = options.get("format") is None
    header, body = describe(html)
    header["command"] = command
    if options:
        refuse_extructs(options, address_keyword="url")
        if wants_objects and command != "jsonld":
            options["format"] = "json"  # rows would come as jsonl
        for name in PATHS.keys() & options.keys():
            options[name] = _locate(options[name], PATHS[name])
        header["options"] = options
    if url is not None:
        header["url"] = str(url)  # which may be a library's own type
    if on_diagnostic is not None:
        header["diagnostics"] = True

    reply, result = exchange(frame(header, body))
    if "error" in reply:
        raise error_in(reply)
    if reply:
        report(reply, on_diagnostic)
    if wants_objects:
        return parse(result, url)
    return result if reply.get("binary") else result.decode()


def _locate(value: object, built_in: list[str]) -> object:
    """Make a file's path absolute, since the child has another working directory. Other names stay, for its hints."""
    if isinstance(value, os.PathLike):
        return os.path.abspath(value)
    if isinstance(value, str):
        if value not in built_in and os.path.exists(value):
            return os.path.abspath(value)
        if built_in and "," in value:
            return _locate([name.strip() for name in value.split(",") if name.strip()], built_in)
    elif isinstance(value, Iterable) and not isinstance(value, (Mapping, bytes)):
        return [_locate(member, built_in) for member in value]
    return value
