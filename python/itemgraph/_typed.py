"""The functions whose result's type depends on a kind. Their signatures are generated, in _typed.pyi."""

from ._calls import table
from ._scan import scan

__all__ = ["scan", "table"]
