"""Spread `itemgraph batch` over a Spark cluster.

    spark-submit --files itemgraph itemgraph_spark.py warc.paths.gz s3://bucket/items \\
        --prefix s3://commoncrawl/ --format nquads --compress gzip

Options that this script does not know go to `itemgraph batch`. Spark schedules
and retries the tasks. A retry repeats no output: each archive's file appears in
one step, and one that exists is skipped.
"""

import argparse
import json
import os
import subprocess
import sys
from collections import Counter
from collections.abc import Iterable
from typing import Any

from pyspark import SparkConf, SparkContext, SparkFiles

Report = dict[str, Any]

COMMON_TYPES = 50

# Executors get these from the driver, so that they reach the same store as it would.
S3_SETTINGS = (
    "AWS_ACCESS_KEY_ID",
    "AWS_DEFAULT_REGION",
    "AWS_EC2_METADATA_DISABLED",
    "AWS_ENDPOINT_URL",
    "AWS_ENDPOINT_URL_S3",
    "AWS_REGION",
    "AWS_SECRET_ACCESS_KEY",
    "AWS_SESSION_TOKEN",
)


def parse_arguments() -> tuple[argparse.Namespace, list[str]]:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter, allow_abbrev=False
    )
    parser.add_argument("paths", help="a list of archives that Spark can read, such as warc.paths.gz")
    parser.add_argument("output", help="an s3:// prefix, or a folder that every executor shares")
    parser.add_argument("--binary", default="itemgraph", help="the name of the binary that --files ships")
    parser.add_argument("--archives-per-task", type=int, default=8, metavar="N")
    arguments, flags = parser.parse_known_args()
    if arguments.archives_per_task < 1:
        parser.error("--archives-per-task must be at least 1")
    return arguments, flags


def read_paths(spark: SparkContext, location: str) -> list[str]:
    """Return the list's archives, each once."""
    lines = (line.strip("\ufeff \t") for line in spark.textFile(location).collect())
    paths = list(dict.fromkeys(line for line in lines if line and not line.startswith("#")))
    if not paths:
        sys.exit(f"{location} lists no archives")
    # An output is named after its archive, and one task cannot see another's names.
    names = Counter(output_stem(path) for path in paths)
    name, count = names.most_common(1)[0]
    if count > 1:
        sys.exit(f"{count} archives are named {name}; give each a name of its own")
    return paths


def output_stem(path: str) -> str:
    name = path.partition("?")[0].rpartition("/")[2].lower()
    return name.removesuffix(".gz").removesuffix(".zst").removesuffix(".warc").lstrip("._")


def merge(total: Report, more: Report) -> Report:
    """Add up two of the command's reports, or two of the counters inside them."""
    merged = dict(total)
    for key, value in more.items():
        if key not in merged:
            merged[key] = value
        elif isinstance(value, dict):
            merged[key] = merge(merged[key], value)
        else:
            merged[key] = merged[key] + value
    return merged


def run_batch(command: list[str], settings: dict[str, str], paths: Iterable[str]) -> Report:
    """Run one task's archives. RDD.pipe would start the command with an empty environment."""
    listing = "".join(f"{path}\n" for path in paths).encode()
    done = subprocess.run(command, input=listing, stdout=subprocess.PIPE, env=os.environ | settings, check=True)
    report: Report = json.loads(done.stdout)
    return report


def main() -> None:
    arguments, flags = parse_arguments()
    with SparkContext(conf=SparkConf().setAppName("itemgraph")) as spark:
        paths = read_paths(spark, arguments.paths)
        cores = spark.getConf().get("spark.task.cpus", "1")
        # Spark puts the files of --files in each executor's working directory, except in local mode.
        local = str(spark.master).partition("[")[0] == "local"
        binary = SparkFiles.get(arguments.binary) if local else f"./{arguments.binary}"
        command = [binary, "batch", "--quiet", f"--jobs={cores}", "--report=-", "-o", arguments.output, *flags, "-"]
        tasks = -(-len(paths) // arguments.archives_per_task)
        settings = {name: os.environ[name] for name in S3_SETTINGS if name in os.environ}
        shares = spark.parallelize(paths, tasks).glom().filter(bool)
        report = shares.map(lambda share: run_batch(command, settings, share)).treeReduce(merge)
    report["types"] = dict(Counter(report["types"]).most_common(COMMON_TYPES))
    print(json.dumps(report))


if __name__ == "__main__":
    main()
