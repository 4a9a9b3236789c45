"""Tells a row that found nothing from one that did."""

from collections.abc import Mapping
from typing import Any

from .rows import BaseRow

_ABOUT_THE_PAGE = {*BaseRow.__annotations__, "kind"}


class ListedRow(dict[str, Any]):
    """A row that also has the cells of a line of the user's list. `columns` names those that come from the page."""

    columns: list[str]


def is_empty(row: Mapping[str, object]) -> bool:
    """Say whether a row has no value in any of its table's columns, as for a page with no such thing, or a failure."""
    names = row.columns if isinstance(row, ListedRow) else row.keys()
    return all(row.get(name) in (None, []) for name in names if name not in _ABOUT_THE_PAGE)
