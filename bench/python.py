"""Time the Python package against extruct on a folder of pages.

    python bench/python.py [--rounds N] FOLDER

Both must be installed. Pages are .html or .html.gz files, which are read into memory first. If the folder has an
index.tsv, its first two columns give each page's name and address. Time is by the clock, for one thread that calls
each library page by page and gets Python objects back. The two take turns, and the median round is shown.
"""

import argparse
import functools
import gzip
import logging
import time
import warnings
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path

import extruct  # type: ignore[import-untyped]

import itemgraph

Page = tuple[bytes, str]
Extractor = Callable[[bytes, str], object]

TINY = b'<p itemscope itemtype="https://schema.org/Product"><b itemprop="name">Lamp</b></p>', "https://example.org/"
SMALL = (Path(__file__).parent.parent / "examples/lamp.html").read_bytes(), "https://example.org/lamp"
CALLS = 5000


def load(folder: Path) -> list[Page]:
    index = folder / "index.tsv"
    rows = [line.split("\t") for line in index.read_text(encoding="utf-8").splitlines()] if index.exists() else []
    addresses = {row[0]: row[1] for row in rows}
    pages = []
    for path in sorted([*folder.glob("*.html"), *folder.glob("*.html.gz")]):
        data = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
        name = path.name.removesuffix(".gz").removesuffix(".html")
        pages.append((data, addresses.get(name, "https://example.org/")))
    return pages


def seconds(extract: Extractor, pages: list[Page]) -> float:
    start = time.perf_counter()
    for html, url in pages:
        extract(html, url)
    return time.perf_counter() - start


def compare(work: str, ours: Extractor, theirs: Extractor, pages: list[Page], rounds: int) -> None:
    for extract in ours, theirs:
        extract(*TINY)  # starts the child, and lets extruct import what it needs
    pairs = [(seconds(ours, pages), seconds(theirs, pages)) for _ in range(rounds)]
    our_time, their_time = sorted(pairs, key=lambda pair: pair[1] / pair[0])[rounds // 2]
    megabytes = sum(len(html) for html, _ in pages) / 1e6
    cells = [f"{megabytes / t:,.1f} MB/s, {t / len(pages) * 1e6:,.0f} µs a page" for t in (our_time, their_time)]
    print(f"| {work} | {cells[0]} | {cells[1]} | {their_time / our_time:.1f}× |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--rounds", type=int, default=5, help="for each row but that of all syntaxes, which has one")
    arguments = parser.parse_args()
    pages = load(arguments.folder)
    if not pages:
        parser.error(f"{arguments.folder} has no pages")
    logging.disable()  # extruct's parsers report what they cannot read
    warnings.simplefilter("ignore")

    our_microdata = functools.partial(itemgraph.extract, syntax="microdata")
    their_all = functools.partial(extruct.extract, errors="ignore")
    their_microdata = functools.partial(their_all, syntaxes=["microdata"])
    print(f"{len(pages)} pages, {sum(len(html) for html, _ in pages) / 1e6:.0f} MB\n")
    print(f"| Work | itemgraph | extruct {version('extruct')} | Ratio |\n| --- | ---: | ---: | ---: |")
    compare("Microdata", our_microdata, their_microdata, pages, arguments.rounds)
    for page in TINY, SMALL:
        work = f"Microdata, one page of {len(page[0])} bytes"
        compare(work, our_microdata, their_microdata, [page] * CALLS, arguments.rounds)
    compare("All syntaxes", functools.partial(itemgraph.extract, syntax="all"), their_all, pages, 1)


if __name__ == "__main__":
    main()
