"""A scan from a site's home page."""

import pytest

import itemgraph


def test_a_site_is_followed_filtered_and_cached(site, tmp_path):
    cache = tmp_path / "pages"
    scan = itemgraph.scan(from_=site, table="product", include=["/header", "/meta"], exclude="/meta", cache=cache)
    rows = list(scan)
    assert [(row["page"], row["name"]) for row in rows] == [(site + "/header", "Лампа")]
    assert rows[0]["date"]
    assert list(cache.glob("??/*"))


def test_a_limit_on_pages_warns(site):
    with pytest.warns(itemgraph.PageWarning, match="stopped after 1 pages"):
        assert len(list(itemgraph.scan(from_=site, table="product", max_pages=1))) == 1
