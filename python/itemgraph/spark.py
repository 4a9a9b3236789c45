"""Spread `itemgraph batch` over a Spark cluster.

    spark-submit --files "$(command -v itemgraph)" "$(command -v itemgraph_spark.py)" \\
        warc.paths.gz s3://bucket/items --prefix s3://commoncrawl/ --format nquads --compress gzip

Options that this script does not know go to `itemgraph batch`. Spark schedules
and retries the tasks. A retry repeats no output: each archive's file appears in
one step, and one that exists is skipped. An archive that fails does not stop the
others. The merged report and the exit status are those of one local batch.

This file imports nothing from its package, so that the executors need only Spark.
"""

import argparse
import json
import os
import subprocess
import sys
from collections import Counter
from dataclasses import dataclass
from functools import reduce
from typing import Any

from pyspark import SparkConf, SparkContext, SparkFiles, TaskContext

Report = dict[str, Any]

COMMON_TYPES = 50
OTHER_TYPES = "(others)"
FAILED = 1
WRONG_USAGE = 2
# A long job first tries this many shares, from all over the list, and stops if they all fail alike.
TRIAL_SHARES = 8

# Executors get these from the driver, so that they reach the same store as it would, as the same user.
S3_SETTINGS = (
    "AWS_ACCESS_KEY_ID",
    "AWS_DEFAULT_REGION",
    "AWS_EC2_METADATA_DISABLED",
    "AWS_ENDPOINT_URL",
    "AWS_ENDPOINT_URL_S3",
    "AWS_ENDPOINT_URL_SSO",
    "AWS_ENDPOINT_URL_SSO_OIDC",
    "AWS_ENDPOINT_URL_STS",
    "AWS_PROFILE",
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
    return paths


@dataclass
class Result:
    """What came of a share: the archives of one task."""

    paths: list[str]
    status: int
    report: Report


@dataclass
class Runner:
    """Runs the command on an executor."""

    command: list[str]
    settings: dict[str, str]
    attempts: int  # that Spark gives a task
    witness: str  # the path whose task lists the folder's other outputs, which are too many for all to send

    def __call__(self, paths: list[str]) -> Result:
        # RDD.pipe would start the command with an empty environment.
        listing = "".join(f"{path}\n" for path in paths).encode()
        done = subprocess.run(self.command, input=listing, capture_output=True, env=os.environ | self.settings)
        messages = done.stderr.decode(errors="replace")
        sys.stderr.write(messages)
        if done.returncode in (0, FAILED) and done.stdout:
            report = json.loads(done.stdout)
            if self.witness not in paths:
                report["other_outputs"] = []
            return Result(paths, done.returncode, report)

        said = [line for line in messages.splitlines() if line.startswith("itemgraph: ")]
        cause = said[-1].removeprefix("itemgraph: ") if said else f"itemgraph ended with status {done.returncode}"
        if done.returncode == WRONG_USAGE and said and "\ngoroutine " not in messages:  # Go's crashes have 2 as well
            return Result(paths, WRONG_USAGE, failure(paths, cause))
        task = TaskContext.get()
        if task is not None and task.attemptNumber() + 1 < self.attempts:
            raise RuntimeError(cause)  # another executor may do better
        if len(paths) == 1:
            return Result(paths, FAILED, failure(paths, cause))
        return combine([self([path]) for path in paths])  # one archive may be what kills it


def failure(paths: list[str], cause: str) -> Report:
    """Return the report of archives for which the command gave none."""
    return {
        "archives": len(paths),
        "finished": 0,
        "already_finished": 0,
        "damaged": [],
        "failed": dict.fromkeys(paths, cause),
        "failures": {"task failed": len(paths)},
        "types": {},
        "outputs": {},
        "other_outputs": [],
    }


def merge(total: Report, more: Report) -> Report:
    """Add one of the command's reports, or one of the tables inside it, to a total."""
    for key, value in more.items():
        if isinstance(value, dict):
            merge(total.setdefault(key, {}), value)
        elif isinstance(value, list):
            total.setdefault(key, []).extend(value)
        elif isinstance(value, str):
            total.setdefault(key, value)
        else:
            total[key] = total.get(key, 0) + value
    return total


def combine(results: list[Result]) -> Result:
    empty: Report = {}
    return Result(
        [path for result in results for path in result.paths],
        max(result.status for result in results),
        reduce(merge, (result.report for result in results), empty),
    )


def common_failure(report: Report) -> str | None:
    """Return the cause for which every archive failed, if there is one."""
    causes: set[str] = set(report["failed"].values())
    return causes.pop() if report["finished"] == 0 and len(causes) == 1 else None


def run_shares(spark: SparkContext, runner: Runner, shares: list[list[str]]) -> list[Result]:
    return spark.parallelize(shares, len(shares)).map(runner).collect()


def count_copies_once(spark: SparkContext, runner: Runner, results: list[Result]) -> list[Result]:
    """Tasks that met copies of one archive each counted it. One more run over their finished shares does not."""
    finders = Counter(name for result in results for name in set(result.report["outputs"].values()))
    apart: list[Result] = []
    overlapping: list[Result] = []
    for result in results:
        shares_output = any(finders[name] > 1 for name in result.report["outputs"].values())
        (overlapping if shares_output else apart).append(result)
    if not overlapping:
        return results
    first = combine(overlapping)
    (again,) = run_shares(spark, runner, [first.paths])
    written = first.report["finished"] - first.report["already_finished"]
    again.report["already_finished"] = max(again.report["already_finished"] - written, 0)
    return [*apart, again]


def run_job(spark: SparkContext, runner: Runner, shares: list[list[str]]) -> Result:
    results: list[Result] = []
    stride = len(shares) // max(spark.defaultParallelism, TRIAL_SHARES)
    if stride > 1:
        results = run_shares(spark, runner, shares[::stride])
        shares = [share for i, share in enumerate(shares) if i % stride]
        trial = combine(results)
        cause = common_failure(trial.report)
        if cause is not None:
            left = sum(map(len, shares))
            merge(trial.report, {"archives": left, "not_tried": left, "common_failure": cause})
            return trial
    results += run_shares(spark, runner, shares)
    return combine(count_copies_once(spark, runner, results))


def make_runner(spark: SparkContext, arguments: argparse.Namespace, flags: list[str], witness: str) -> Runner:
    conf = spark.getConf()
    mode, _, details = str(spark.master).rstrip("]").partition("[")
    # Spark puts the files of --files in each executor's working directory, except in local mode.
    if mode == "local":
        binary = SparkFiles.get(arguments.binary)
        attempts = details.partition(",")[2] or "1"
    else:
        binary = f"./{arguments.binary}"
        attempts = conf.get("spark.task.maxFailures", "4")
    cores = conf.get("spark.task.cpus", "1")
    command = [binary, "batch", "--quiet", f"--jobs={cores}", "--report=-", "-o", arguments.output, *flags]
    command += [f"--stdin-from={arguments.paths}", "-"]  # the command decides how far that list is trusted
    settings = {name: os.environ[name] for name in S3_SETTINGS if name in os.environ}
    return Runner(command, settings, int(attempts), witness)


def keep_common_types(report: Report) -> None:
    types: Counter[str] = Counter(report["types"])
    total = sum(types.values())
    del types[OTHER_TYPES]
    common = dict(types.most_common(COMMON_TYPES))
    others = total - sum(common.values())
    report["types"] = common | {OTHER_TYPES: others} if others else common


def main() -> int:
    arguments, flags = parse_arguments()
    with SparkContext(conf=SparkConf().setAppName("itemgraph")) as spark:
        paths = read_paths(spark, arguments.paths)
        size = arguments.archives_per_task
        shares = [paths[start : start + size] for start in range(0, len(paths), size)]
        job = run_job(spark, make_runner(spark, arguments, flags, witness=paths[-1]), shares)
    keep_common_types(job.report)
    job.report["other_outputs"] = sorted(set(job.report["other_outputs"]) - set(job.report["outputs"].values()))
    print(json.dumps(job.report))
    if job.status:
        counts = f"archives failed: {len(job.report['failed'])}, damaged: {len(job.report['damaged'])}"
        print(f"itemgraph: {common_failure(job.report) or counts}", file=sys.stderr)
    return job.status


if __name__ == "__main__":
    sys.exit(main())
