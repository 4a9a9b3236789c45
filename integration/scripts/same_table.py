"""Read a CSV and a Parquet file with DuckDB, and fail unless they hold the same rows."""

import sys

import duckdb


def text(cell):
    """Undo what only the CSV does: lines for lists, and a quote before what could be a formula."""
    joined = "\n".join(cell) if isinstance(cell, list) else cell or ""
    return "".join(c for c in joined.lstrip("'") if c.isprintable() and c not in "\ufffd" and not "␀" <= c <= "␟")


csv = duckdb.execute("FROM read_csv(?, all_varchar = true, max_line_size = 50000000)", [sys.argv[1]]).fetchall()
parquet = duckdb.execute("FROM read_parquet(?)", [sys.argv[2]]).fetchall()
for a, b in zip(csv, parquet, strict=True):
    if [text(cell) for cell in a] != [text(cell) for cell in b]:
        sys.exit(f"{a!r:.500} is not {b!r:.500}")
print(len(csv))
