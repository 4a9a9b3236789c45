import json
import pickle

import pytest
from support import LAMP, name_in, run

import itemgraph


@pytest.fixture(params=["requests", "httpx"])
def get(request, site):
    library = pytest.importorskip(request.param)
    options = {"follow_redirects": True} if request.param == "httpx" else {}
    return lambda path, site=site: library.get(site + path, **options)


def link_in(page, url=None):
    return itemgraph.extract(page, url, type="Offer", fields="url")[0]["url"][0]


def test_the_address_is_the_final_one(get, site):
    row = itemgraph.table("product", get("/moved"))
    assert (row["page"], row["url"]) == (f"{site}/shop/lamp", f"{site}/shop/lamp")
    assert link_in(get("/moved")) == f"{site}/shop/buy"
    assert link_in(get("/moved"), "https://example.org/") == "https://example.org/buy"


def test_a_password_does_not_reach_the_result(get, site):
    with_password = site.replace("//", "//user:secret@")
    assert itemgraph.table("product", get("/shop/lamp", with_password))["page"] == f"{site}/shop/lamp"
    with pytest.raises(itemgraph.StatusError) as caught:
        itemgraph.extract(get("/gone", with_password))
    assert "secret" not in str(caught.value)


def test_the_encoding_is_the_headers_or_else_the_pages(get):
    assert [name_in(get(path)) for path in ("/header", "/meta", "/gzip")] == ["Лампа", "Стол", "Desk"]


def test_what_is_not_a_page(get, site):
    with pytest.raises(itemgraph.NotAPageError, match="image/png"):
        itemgraph.extract(get("/image"))
    with pytest.raises(itemgraph.StatusError, match="404 Not Found") as caught:
        itemgraph.lint(get("/gone"))
    copy = pickle.loads(pickle.dumps(caught.value))
    assert (copy.status, copy.page) == (404, f"{site}/gone")


def test_responses_made_by_hand():
    assert name_in(pytest.importorskip("httpx").Response(200, html=LAMP)) == "Lamp"
    response = pytest.importorskip("scrapy.http").Response("https://example.org/100%/lamp", body=LAMP.encode())
    assert link_in(response) == "https://example.org/100%/buy"


def test_a_scrapy_crawl(site):
    pytest.importorskip("scrapy")
    output = run(f"""
        import json, warnings
        warnings.simplefilter("ignore")
        import scrapy, scrapy.crawler

        class Shop(scrapy.Spider):
            name = "shop"
            start_urls = [{site!r}]

            def parse(self, response):
                yield from response.follow_all(css="a", callback=self.product)

            def product(self, response):
                try:
                    row = itemgraph.table("product", response)
                    print(json.dumps([row["page"], row["name"]]))
                except itemgraph.PageError as error:
                    print(json.dumps([error.page, type(error).__name__]))

        # Without cookies, Scrapy has no use for the list of public suffixes.
        settings = dict(TELNETCONSOLE_ENABLED=False, COOKIES_ENABLED=False, HTTPERROR_ALLOW_ALL=True, LOG_LEVEL="ERROR")
        process = scrapy.crawler.CrawlerProcess(settings)
        process.crawl(Shop)
        process.start()
    """)
    assert {page.removeprefix(site): name for page, name in map(json.loads, output.splitlines())} == {
        "/shop/lamp": "Lamp",
        "/header": "Лампа",
        "/meta": "Стол",
        "/gzip": "Desk",
        "/gone": "StatusError",
        "/image": "NotAPageError",
    }
