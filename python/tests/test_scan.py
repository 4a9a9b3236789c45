import logging
import os
import pickle
import signal

import pytest
from support import LAMP, LOOP, children, lines_of, product, run

import itemgraph


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "pages").mkdir()
    for name, page in {"pages/a.html": LAMP, "pages/b.html": LOOP, "--tidy": product("a\u2028b")}.items():
        (tmp_path / name).write_text(page, encoding="utf-8")
    return tmp_path


@pytest.fixture
def long_scan(tmp_path):
    """A scan that has begun, and has more results left than its pipe holds."""
    page = tmp_path / "page.html"
    page.write_text(product("x" * 100_000))
    before = children()
    results = itemgraph.scan(*[page] * 200)
    next(results)
    (child,) = children() - before
    return [results, child]


@pytest.mark.parametrize("options", [{}, {"syntax": "all"}, {"table": "auto"}, {"type": "Person", "fields": "name"}])
def test_real_pages_give_the_commands_lines(real_pages, options):
    folder = real_pages[0][0].parent
    want = lines_of(folder, *[f"--{name}={value}" for name, value in options.items()])
    assert len(want) > 100
    assert list(itemgraph.scan(folder, **options)) == want


def undated(lines):
    """Two runs fetch a page at different times."""
    return [line | {"date": "date" in line} for line in lines]


def test_inputs_of_every_sort(folder, site):
    inputs = ["--tidy", "pages", f"{site}/moved"]
    assert undated(itemgraph.scan(*inputs, timeout=9.5, header=["A: b"])) == undated(lines_of("--", *inputs))
    assert list(itemgraph.scan(folder / "--tidy")) == lines_of("-fjsonl", folder / "--tidy")
    (folder / "list.txt").write_text(f"pages/a.html\n{site}/moved\n")
    want = undated(lines_of("--from=list.txt", "--fields=name"))
    for name in "list.txt", folder / "list.txt", [folder / "list.txt"]:
        assert undated(itemgraph.scan(from_=name, fields="name")) == want
    assert list(itemgraph.scan()) == list(itemgraph.scan([])) == []
    paths = sorted(folder.glob("pages/*"))
    assert list(itemgraph.scan(paths, ("--tidy",))) == lines_of("--", *paths, "--tidy")


def test_failures_are_logged_and_raised_after_the_last_result(folder, site, caplog):
    pages = []
    with pytest.raises(itemgraph.ScanError, match="failed: 3; the first is missing.html: no such file") as caught:
        for result in itemgraph.scan("missing.html", f"{site}/gone", "-", "pages"):
            pages.append(result["page"])
    assert pages == ["pages/a.html", "pages/b.html"]
    failures = pickle.loads(pickle.dumps(caught.value)).failures
    assert [type(failure) for failure in failures] == [itemgraph.PageError, itemgraph.StatusError, itemgraph.PageError]
    assert caplog.messages == [str(failure) for failure in failures]


def test_callbacks(folder, caplog):
    failures = []
    diagnostics = []
    results = itemgraph.scan("pages", max_page_size=200, on_error=failures.append, on_diagnostic=diagnostics.append)
    assert [result["page"] for result in results] == ["pages/b.html"]
    assert [(failure.page, failure.limit) for failure in failures] == [("pages/a.html", "page size")]
    assert [(d.page, d.code) for d in diagnostics] == [("pages/b.html", "itemref-loop")]
    assert not caplog.records


def test_a_table_has_its_failures_in_rows(folder):
    rows = list(itemgraph.scan("missing.html", "pages/a.html", table="product"))
    assert [(row["name"], row["error"]) for row in rows] == [(None, "no such file or directory"), ("Lamp", None)]


def test_a_lists_own_cells_do_not_fill_an_empty_row(folder, site):
    (folder / "list.csv").write_text(f"url,shop\n{site}/shop/lamp,North\n{site}/,South\n")
    rows = pickle.loads(pickle.dumps(list(itemgraph.scan(from_="list.csv", table="product"))))
    assert [(row["shop"], itemgraph.is_empty(row)) for row in rows] == [("North", False), ("South", True)]
    assert itemgraph.scan(from_="list.csv", table="product").to_polars()["shop"].to_list() == ["North", "South"]


def test_a_scan_that_skips_everything_says_why(tmp_path):
    (tmp_path / "logo.png").write_bytes(b"\x89PNG\r\n\x1a\n")
    with pytest.warns(itemgraph.PageWarning, match="no pages were found in the inputs; skipped"):
        assert list(itemgraph.scan(tmp_path)) == []


def test_what_is_skipped_is_logged(folder, caplog):
    (folder / "pages/logo.png").write_bytes(b"\x89PNG\r\n\x1a\n")
    with caplog.at_level(logging.INFO, "itemgraph"):
        assert len(list(itemgraph.scan("pages"))) == 2
    assert len(caplog.messages) == 1 and caplog.messages[0].endswith(": 1")


@pytest.mark.parametrize("options", [{"format": "csv"}, {"each": True}, {"prefix": "x/"}, {"table": []}])
def test_wrong_options(folder, options):
    with pytest.raises(itemgraph.OptionError, match=next(iter(options))):
        list(itemgraph.scan("pages", **options))


def test_extructs_keywords_get_a_suggestion():
    with pytest.raises(itemgraph.OptionError, match='did you mean "base"'):
        itemgraph.scan("pages", base_url="https://example.org/")


def test_an_abandoned_scan_ends_its_child(long_scan):
    child = long_scan.pop()
    long_scan.clear()
    assert child not in children()


def test_a_killed_scan_is_not_taken_for_a_finished_one(long_scan):
    results, child = long_scan
    os.kill(child, signal.SIGKILL)
    with pytest.raises(itemgraph.ChildError, match="signal 9, so the scan is incomplete"):
        list(results)


def test_a_slow_host_is_not_a_stuck_child(site):
    assert run(f"print(len(list(itemgraph.scan('{site}/slow'))))", ITEMGRAPH_TIMEOUT="2") == "1\n"


def test_a_fork_leaves_the_scan_to_its_owner(folder):
    run("""
        results = itemgraph.scan(*["pages/a.html"] * 20_000)
        next(results)
        if os.fork() == 0:
            try:
                next(results)
            except itemgraph.ChildError:
                sys.exit(0)
            sys.exit(1)
        assert os.wait()[1] == 0
        assert len(list(results)) == 19_999
    """)
