"""What mypy must accept and refuse in a user's program. Under --strict, an ignore that is not needed is an error."""

from pathlib import Path

import httpx
import requests
import scrapy.http

import itemgraph


def use(page: bytes, responses: tuple[httpx.Response, requests.Response, scrapy.http.Response]) -> object:
    document: itemgraph.Document = itemgraph.extract(page, syntax=["all"], tidy=True, max_page_size="1MiB")
    rows: list[itemgraph.Row] = itemgraph.extract(responses[0], fields="name")
    text: str = itemgraph.extract(responses[1], format="turtle", mapping="ordered")
    file: bytes = itemgraph.extract(responses[2], format="parquet")
    row: itemgraph.Row = itemgraph.table("books.toml", page)
    price: float | None = itemgraph.table("product", page)["price"]
    servings: str | None = itemgraph.table("recipe", page, each=True)[0]["yield"]
    rows = itemgraph.table(Path("books.toml"), page, each=True)
    rows = itemgraph.lint(page, rule="itemref-loop=off")
    rows = list(itemgraph.scan([Path("pages")], from_=Path("list.txt"), delay=0.5, on_error=print))
    products: list[itemgraph.rows.ProductRow] = list(itemgraph.scan("pages", table="product"))
    itemgraph.scan("pages", fields="name").to_polars()
    itemgraph.is_empty(products[0])

    itemgraph.extract(page, tidi=True)  # type: ignore[call-overload]
    itemgraph.extract(page, format="trutle")  # type: ignore[call-overload]
    itemgraph.extract(Path("page.html"))  # type: ignore[call-overload]
    itemgraph.scan("pages", jobs="2")  # type: ignore[call-overload]
    products[0]["prize"]  # type: ignore[typeddict-item]
    return document, rows, text, file, row, price, servings


def narrow(page: bytes) -> object:
    row = itemgraph.table("auto", page, explain=True)
    row["ingredients"]  # type: ignore[typeddict-item]
    if row["kind"] == "product":
        price: float | None = row["price"]
        row["headline"]  # type: ignore[typeddict-item]
        return price
    if row["kind"] == "listing":
        return row["title"]
    if explanation := row.get("explain"):
        line: int = explanation["price"]["line"]
        return line, explanation["subject"].upper()

    for scanned in itemgraph.scan("pages", table="auto"):
        if scanned["kind"] == "recipe":
            steps: list[str] | None = scanned["steps"]
            return steps
        scanned["kind"].upper()  # type: ignore[union-attr]
    several: itemgraph.Row = itemgraph.table(["article", Path("books.toml")], page)
    return several
