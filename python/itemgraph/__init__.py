"""Extract and check the structured data of web pages.

`extract`, `table`, `jsonld` and `lint` take one page, and `scan` reads files, folders, URLs and archives. Their
keywords are the flags of the `itemgraph` command, with `_` for `-`. That command does the work, as a child process.
"""

from . import rows
from ._calls import extract, jsonld, lint
from ._empty import is_empty
from ._errors import (
    ChildError,
    Error,
    LimitError,
    NotAPageError,
    OptionError,
    PageError,
    PageWarning,
    ScanError,
    StatusError,
)
from ._options import ExtractOptions, JSONLDOptions, LintOptions, ScanOptions
from ._page import Page
from ._results import Diagnostic, Document, Item, Row
from ._rowscan import RowScan
from ._typed import scan, table

__all__ = [
    "ChildError",
    "Diagnostic",
    "Document",
    "Error",
    "ExtractOptions",
    "Item",
    "JSONLDOptions",
    "LimitError",
    "LintOptions",
    "NotAPageError",
    "OptionError",
    "Page",
    "PageError",
    "PageWarning",
    "Row",
    "RowScan",
    "ScanError",
    "ScanOptions",
    "StatusError",
    "extract",
    "is_empty",
    "jsonld",
    "lint",
    "rows",
    "scan",
    "table",
]
