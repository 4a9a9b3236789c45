import duckdb
import polars
import pyarrow
import pytest
from support import LAMP, run

import itemgraph

RATED = LAMP.replace(
    "</main>",
    """<div itemprop=aggregateRating itemscope itemtype="https://schema.org/AggregateRating">
    <b itemprop=ratingValue>4</b><b itemprop=reviewCount>7</b></div></main>""",
)


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    """A thousand rows of nulls, then whole prices, and last one that is not whole."""
    folder = tmp_path_factory.mktemp("frames")
    texts = {"none": "<p>Nothing", "whole": LAMP.replace("89.50", "20"), "last": RATED.replace("89.50", "19.99")}
    for name, text in texts.items():
        (folder / f"{name}.html").write_text(text)
    return [folder / "none.html"] * 1000 + [folder / "whole.html"] * 100 + [folder / "last.html"]


def test_pandas(pages):
    frame = itemgraph.scan(pages, table="product").to_pandas()
    assert [str(frame[name].dtype) for name in ("price", "reviews", "gtin")] == ["Float64", "Int64", "string"]
    assert (len(frame), frame["price"].iloc[-1], frame["reviews"].sum()) == (1101, 19.99, 7)


@pytest.mark.parametrize("convert", [itemgraph.RowScan.to_polars, polars.DataFrame])
def test_polars(pages, convert):
    frame = convert(itemgraph.scan(pages, table="product"))
    assert frame.select("price", "reviews", "gtin").dtypes == [polars.Float64, polars.Int64, polars.String]
    assert (frame.height, frame["price"][-1]) == (1101, 19.99)


def test_duckdb(pages):
    products = itemgraph.scan(pages, table="product")  # noqa: F841 (the query names it)
    query = "SELECT count(*), min(price), typeof(min(reviews)), typeof(min(gtin)) FROM products"
    for _ in range(2):
        assert duckdb.sql(query).fetchall() == [(1101, 19.99, "BIGINT", "VARCHAR")]


def test_polars_needs_no_pyarrow(pages):
    source = f"""
        sys.modules["pyarrow"] = None
        import polars
        print(polars.DataFrame(itemgraph.scan({str(pages[-1])!r}, table="product"))["price"][0])
    """
    assert run(source) == "19.99\n"


def test_fields_and_no_rows(pages):
    assert pyarrow.table(itemgraph.scan(pages[-1], fields="name"))["name"].to_pylist() == [["Lamp"]]
    assert itemgraph.scan([], table="product").to_polars().schema["price"] == polars.Float64


def test_auto_has_the_columns_of_every_kind(pages):
    frame = itemgraph.scan(pages, "missing.html", table="auto").to_polars()
    assert frame["kind"][-3:].to_list() == ["product", "product", None]
    types = frame.select("price", "paywalled", "ingredients", "notes").dtypes
    assert types == [polars.Float64, polars.Boolean, polars.List(polars.String), polars.List(polars.String)]


def test_an_option_that_is_an_iterator(pages):
    assert itemgraph.scan(pages[-1], table=iter(["job", "product"])).to_polars()["price"].to_list() == [19.99]


def test_a_frame_has_no_room_for_explanations(pages):
    with pytest.raises(itemgraph.OptionError, match="explain"):
        itemgraph.scan(pages[-1], table="auto", explain=True).to_polars()


def test_failures_are_as_for_rows(pages):
    assert itemgraph.scan("missing.html", table="product").to_polars()["error"][0] == "no such file or directory"
    with pytest.raises(itemgraph.ScanError):
        itemgraph.scan("missing.html", pages[-1], fields="name").to_polars()


def test_a_scan_that_has_begun_gives_no_partial_frame(pages):
    rows = itemgraph.scan(pages, table="product")
    next(rows)
    with pytest.raises(itemgraph.Error, match="has begun"):
        rows.to_polars()
    rows.close()
    assert list(rows) == []
