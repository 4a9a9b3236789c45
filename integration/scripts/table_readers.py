"""Fail unless each reader finds in the Parquet files here what plain Python finds in their JSON Lines."""

import json
import operator
from pathlib import Path

import duckdb
import polars
import pyarrow.compute
import pyarrow.parquet
from pyspark.sql import SparkSession, functions

OPERATORS = {"=": operator.eq, "<": operator.lt, ">": operator.gt}
FILTERS = [
    ("currency", "=", "EUR"),
    ("name", "=", "Lampe de chevet é70000"),
    ("name", ">", "Lampe de chevet é89990"),
    ("price", "=", 54321.5),
    ("price", "<", 20010.0),
    ("reviews", "=", 7),
    ("reviews", ">", 69990),
    ("mild", "=", True),
    ("mild", "=", False),
    ("released", ">", "2023"),
]


def rows_of(name):
    return [json.loads(line) for line in Path(name).read_bytes().splitlines()]


def agree(question, want, answers):
    assert want and all(answer == want for answer in answers.values()), f"{question}: want {want}, got {answers}"
    print(question, want)


def check_filters(spark):
    """Each reader is given the filter with the file, so that it may trust the file's statistics."""
    path = "every.parquet"
    rows = rows_of("every.jsonl")
    in_spark = spark.read.parquet(path)

    def check(question, holds, condition):
        answers = {
            "Spark": in_spark.where(condition(functions.col)).count(),
            "Polars": polars.scan_parquet(path).filter(condition(polars.col)).collect().height,
            "pyarrow": pyarrow.parquet.read_table(path, filters=condition(pyarrow.compute.field)).num_rows,
            "DuckDB": duckdb.sql(f"SELECT count(*) FROM '{path}' WHERE {question}").fetchone()[0],
        }
        agree(question, sum(map(holds, rows)), answers)

    for name, sign, value in FILTERS:
        compare = OPERATORS[sign]
        check(
            f"{name} {sign} {value!r}",
            lambda row: row[name] is not None and compare(row[name], value),  # noqa: B023
            lambda column: compare(column(name), value),  # noqa: B023
        )

    lazy = polars.scan_parquet(path)
    nulls = {
        "Spark": in_spark.where("price IS NULL").count(),
        "Polars": lazy.filter(polars.col("price").is_null()).collect().height,
        "pyarrow": pyarrow.parquet.read_table(path, filters=pyarrow.compute.field("price").is_null()).num_rows,
    }
    agree("price IS NULL", sum(row["price"] is None for row in rows), nulls)
    members = {
        "Spark": in_spark.where("array_contains(colors, 'shade 7')").count(),
        "Polars": lazy.filter(polars.col("colors").list.contains("shade 7")).collect().height,
    }
    agree("colors has shade 7", sum("shade 7" in (row["colors"] or []) for row in rows), members)


duckdb.execute("SET autoinstall_known_extensions = false")
session = SparkSession.builder.master("local[1]").config("spark.ui.enabled", "false").getOrCreate()
check_filters(session)
session.stop()
