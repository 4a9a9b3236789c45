"""Extract and check the structured data of web pages.

`extract`, `table` and `lint` take one page, and `scan` reads files, folders, URLs and archives. Their keywords are
the flags of the `itemgraph` command, with `_` for `-`. That command does the work, as a child process.
"""

from ._calls import extract, lint, table
from ._errors import ChildError, Error, LimitError, NotAPageError, OptionError, PageError, ScanError, StatusError
from ._options import ExtractOptions, LintOptions, ScanOptions
from ._page import Page
from ._results import Diagnostic, Document, Item, Row
from ._scan import scan

__all__ = [
    "ChildError",
    "Diagnostic",
    "Document",
    "Error",
    "ExtractOptions",
    "Item",
    "LimitError",
    "LintOptions",
    "NotAPageError",
    "OptionError",
    "Page",
    "PageError",
    "Row",
    "ScanError",
    "ScanOptions",
    "StatusError",
    "extract",
    "lint",
    "scan",
    "table",
]
