"""Read Parquet files with fastparquet and with DuckDB, and fail unless they agree. Print the number of rows."""

import sys

import duckdb
import fastparquet
import pandas


def plain(cell: object) -> object:
    """Undo pandas's spellings of null."""
    return None if not isinstance(cell, list) and pandas.isna(cell) else cell


rows = 0
for path in sys.argv[1:]:
    theirs = fastparquet.ParquetFile(path).to_pandas().itertuples(index=False)
    for a, b in zip(theirs, duckdb.execute("FROM read_parquet(?)", [path]).fetchall(), strict=True):
        if tuple(map(plain, a)) != b:
            sys.exit(f"{path}: fastparquet has {a!r:.900} and DuckDB {b!r:.900}")
        rows += 1
print(rows)
