"""The merging of reports. The job itself runs on a real Spark among the integration tests."""

import json
from pathlib import Path

import pytest
from support import command

spark = pytest.importorskip("itemgraph.spark", exc_type=ImportError)


def test_the_merged_report_has_every_count_of_one_batch(tmp_path):
    example = (Path(__file__).parents[2] / "examples/site.warc").read_bytes()
    archives = [tmp_path / "a.warc", tmp_path / "b.warc"]
    for copies, archive in enumerate(archives, 1):
        archive.write_bytes(example * copies)

    def batch(folder, *paths):
        flags = ["--table=product", "--format=jsonl", "--report=-", "-o", tmp_path / folder]
        return json.loads(command("batch", *flags, *paths))

    want = batch("whole", *archives)
    got = spark.combine([spark.Result([path], 0, batch("shares", path)) for path in archives]).report
    assert want["pages_with_thing"] > 0
    not_counts = {"seconds": 0, "other_outputs": []}  # to one share, another's outputs are others
    assert got | not_counts == want | not_counts
