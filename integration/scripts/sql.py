"""Print the rows of a query in DuckDB."""

import sys

import duckdb

print(duckdb.sql(sys.argv[1]).fetchall())
