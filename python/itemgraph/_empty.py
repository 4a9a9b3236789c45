"""Tells a row that found nothing from one that did."""

from collections.abc import Mapping

from .rows import BaseRow

_ABOUT_THE_PAGE = {*BaseRow.__annotations__, "kind", "notes", "explain"}


def is_empty(row: Mapping[str, object]) -> bool:
    """Say whether a row has no value in any of its table's columns, as for a page with no such thing, or a failure."""
    return all(cell is None or cell == [] for name, cell in row.items() if name not in _ABOUT_THE_PAGE)
