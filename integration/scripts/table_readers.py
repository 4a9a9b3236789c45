"""Fail unless each reader finds in the Parquet files here what plain Python finds in their JSON Lines."""

import json
import operator
from datetime import datetime, timezone
from pathlib import Path

import duckdb
import pandas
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
TIME_COLUMNS = ["date", "published", "modified"]
CUTOFF = datetime(2019, 11, 19, 12, tzinfo=timezone.utc)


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


def check_prices(spark):
    path = "auto.parquet"
    in_pandas = pandas.read_parquet(path)
    in_polars = polars.scan_parquet(path).filter(kind="product").collect()
    in_spark = spark.read.parquet(path).where("kind = 'product'")
    sums = {
        "pandas": in_pandas[in_pandas["kind"] == "product"]["price"].sum(),
        "Polars": in_polars["price"].sum(),
        "DuckDB": duckdb.sql(f"SELECT sum(price) FROM '{path}' WHERE kind = 'product'").fetchone()[0],
        "Spark": in_spark.agg(functions.sum("price")).first()[0],
    }
    prices = [row["price"] for row in rows_of("auto.jsonl") if row["kind"] == "product" and row["price"]]
    assert len(prices) > 50
    agree("the sum of prices", round(sum(prices), 3), {reader: round(total, 3) for reader, total in sums.items()})


def check_times(spark, name):
    """The expressions are those of docs/python.md. Each must read every time, and put it on its side of the cutoff."""
    path = "auto.parquet"
    to_microseconds = pandas.read_parquet(path)[name].str.replace(r"(\.\d{6})\d+", r"\1", regex=True)
    in_pandas = pandas.to_datetime(to_microseconds, format="ISO8601", utc=True)
    text = polars.col(name)
    forms = "%FT%T%.f%#z", "%FT%T%.f", "%F"
    time = polars.coalesce(text.str.to_datetime(form, time_zone="UTC", time_unit="us", strict=False) for form in forms)
    in_polars = polars.read_parquet(path).select(time).to_series()
    query = f"SELECT count(t), count(*) FILTER (t > '{CUTOFF}') FROM (SELECT {name}::TIMESTAMPTZ AS t FROM '{path}')"
    in_spark = spark.read.parquet(path).select(functions.to_timestamp(name).alias("t")).dropna()
    counts = {
        "pandas": (in_pandas.count(), (in_pandas > CUTOFF).sum()),
        "Polars": (in_polars.count(), (in_polars > CUTOFF).sum()),
        "DuckDB": duckdb.sql(query).fetchone(),
        "Spark": (in_spark.count(), in_spark.where(functions.col("t") > CUTOFF).count()),
    }
    times = [datetime.fromisoformat(row[name]) for row in rows_of("auto.jsonl") if row.get(name)]
    later = [time for time in times if time.replace(tzinfo=time.tzinfo or timezone.utc) > CUTOFF]
    assert len(later) > 50
    agree(f"{name}: all, and those after {CUTOFF}", (len(times), len(later)), counts)


duckdb.execute("SET autoinstall_known_extensions = false; SET TimeZone = 'UTC'")
settings = {"spark.ui.enabled": "false", "spark.sql.session.timeZone": "UTC"}
session = SparkSession.builder.master("local[1]").config(map=settings).getOrCreate()
check_filters(session)
check_prices(session)
for column in TIME_COLUMNS:
    check_times(session, column)
session.stop()
