"""A scan whose results are rows, and the ways into the libraries of data frames."""

from __future__ import annotations

import importlib
import importlib.util
import io
from collections.abc import Callable, Generator, Iterable
from typing import Any, TypeVar

from ._errors import Error

_R = TypeVar("_R")


class RowScan(Generator[_R, None, None]):
    """Rows, to be taken either one at a time or all at once.

    All at once they come as Parquet, so each column has its type whatever the first rows hold. `polars.DataFrame`,
    `pyarrow.table` and DuckDB take a scan in that way, through Arrow's stream interface.
    """

    def __init__(self, rows: Generator[_R, None, None], read_parquet: Callable[[], Iterable[bytes]]) -> None:
        self._rows = rows
        self._read_parquet = read_parquet
        self._parquet: bytes | None = None
        self._has_begun = False

    def send(self, value: None) -> _R:
        self._has_begun = True
        return self._rows.send(value)

    def __next__(self) -> _R:
        self._has_begun = True
        return next(self._rows)

    def throw(self, *error: Any) -> _R:
        return self._rows.throw(*error)

    def close(self) -> None:
        self._rows.close()

    def to_pandas(self) -> Any:
        """Return a pandas.DataFrame. Its types have nulls of their own, so a count stays a whole number."""
        return importlib.import_module("pandas").read_parquet(self._file(), dtype_backend="numpy_nullable")

    def to_polars(self) -> Any:
        """Return a polars.DataFrame."""
        return importlib.import_module("polars").read_parquet(self._file())

    def to_arrow(self) -> Any:
        """Return a pyarrow.Table."""
        return importlib.import_module("pyarrow.parquet").ParquetFile(self._file()).read()

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        frame = self.to_arrow() if importlib.util.find_spec("pyarrow") else self.to_polars()
        return frame.__arrow_c_stream__(requested_schema)

    def _file(self) -> io.BytesIO:
        # It is kept because DuckDB asks more than once, and the pages must not be fetched again.
        if self._parquet is None:
            if self._has_begun:
                raise Error("this scan has begun, so a frame would lack some of its rows; start another")
            self._has_begun = True
            self._parquet = b"".join(self._read_parquet())
        return io.BytesIO(self._parquet)
