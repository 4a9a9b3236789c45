import gzip
import json
import pickle
import typing
from pathlib import Path

import extruct
import pytest
from support import LAMP, LOOP, command, name_in, product

import itemgraph
from itemgraph import _options

URL = "https://example.org/shop/lamp"


def test_extract_resolves_against_the_address():
    (item,) = itemgraph.extract(LAMP, URL)["items"]
    assert item["type"] == ["https://schema.org/Product"]
    assert item["properties"]["offers"][0]["properties"]["url"] == ["https://example.org/shop/buy"]
    assert itemgraph.extract(LAMP, base=URL) == {"items": [item]}
    assert itemgraph.extract("") == {"items": []}


@pytest.mark.parametrize("name", typing.get_args(_options.TextFormat) + typing.get_args(_options.BinaryFormat))
def test_every_format_is_the_commands(name):
    want = command("--format", name, "--base", URL, input=LAMP.encode())
    assert itemgraph.extract(LAMP, URL, format=name) == (want if name == "parquet" else want.decode())


@pytest.mark.parametrize("name", typing.get_args(_options.LintFormat))
def test_every_lint_format_is_the_commands(name):
    want = command("lint", "--format", name, "--base", URL, input=LOOP.encode())
    assert itemgraph.lint(LOOP, URL, format=name) == want.decode()


def test_lint():
    assert "itemref-loop" in [message["rule"] for message in itemgraph.lint(LOOP)]
    assert "itemref-loop" not in [message["rule"] for message in itemgraph.lint(LOOP, rule=["itemref-loop=off"])]


def test_lint_takes_a_profile_and_bare_json_ld():
    block = '{"@context": "https://schema.org", "@type": "Recipe", "name": "Soup"}'
    want = json.loads(command("lint", "-fjson", "--profile=google", input=block.encode()))
    assert want and itemgraph.lint(block, profile="google") == want


def test_lists_take_a_string_or_any_collection():
    want = [{"page": "-", "name": ["Lamp"], "cost": ["89.50"]}]
    for fields in "name,cost=offers.price", ["name", "cost=offers.price"], ("name", "cost=offers.price"):
        assert itemgraph.extract(LAMP, type={"Product"}, fields=fields, strict=None) == want


def test_table():
    row = itemgraph.table("product", LAMP, URL)
    assert (row["page"], row["name"], row["price"], row["error"]) == (URL, "Lamp", 89.5, None)
    assert itemgraph.table("recipe", LAMP)["name"] is None
    rows = itemgraph.table("product", product("Lamp") + product("Desk"), each=True)
    assert [row["name"] for row in rows] == ["Lamp", "Desk"]
    assert itemgraph.table("recipe", LAMP, each=True) == []


def test_a_decimal_is_a_float_even_when_whole():
    assert repr(itemgraph.table("product", LAMP.replace("89.50", "89"))["price"]) == "89.0"


def test_an_empty_row():
    assert not itemgraph.is_empty(itemgraph.table("product", LAMP, URL))
    assert itemgraph.is_empty(itemgraph.table("recipe", LAMP, URL))
    assert itemgraph.is_empty(next(itemgraph.scan("missing.html", table="product")))


@pytest.mark.parametrize("kind", ["product", "article", "recipe", "event", "job", "business", "preview"])
def test_a_row_has_the_members_of_its_type(kind):
    typed = getattr(itemgraph.rows, f"{kind.capitalize()}Row")
    assert itemgraph.table(kind, LAMP).keys() == typed.__required_keys__


def test_auto_gives_a_row_of_the_pages_own_kind():
    assert itemgraph.table("auto", LAMP, URL) == itemgraph.table("product", LAMP, URL) | {"kind": "product"}
    assert itemgraph.table("auto", LAMP).keys() == itemgraph.rows.AutoProductRow.__required_keys__
    plain = itemgraph.table("auto", "<title>Hello</title>")
    assert (plain["kind"], plain.keys()) == ("preview", itemgraph.rows.AutoPreviewRow.__required_keys__)
    assert not itemgraph.is_empty(plain)
    assert itemgraph.is_empty(itemgraph.table("auto", "<p>", explain=True))


@pytest.mark.parametrize("kinds", ["article,product", "article, product", ["article", "product"], ("job", "product")])
def test_several_kinds(kinds):
    assert itemgraph.table(kinds, LAMP) == itemgraph.table("auto", LAMP)
    none = itemgraph.table(kinds, "<p>Nothing")
    assert (none["kind"], none.keys()) == (None, itemgraph.rows.NoKindRow.__required_keys__)
    assert itemgraph.is_empty(none)


@pytest.mark.parametrize(("kind", "words"), [(None, "needs"), (",", "needs"), ([], "needs"), (LAMP, "comes before")])
def test_what_is_no_kind(kind, words):
    with pytest.raises(itemgraph.OptionError, match=words):
        itemgraph.table(kind, "auto")


def test_explain():
    explanation = itemgraph.table("auto", LAMP, explain=True)["explain"]
    assert explanation.keys() - itemgraph.rows.Explanation.__optional_keys__ == {"subject"}
    assert explanation["price"] == {"syntax": "microdata", "path": "offers.price", "line": 3, "column": 34}
    assert explanation["price"].keys() == itemgraph.rows.Source.__required_keys__
    text = itemgraph.table("recipe", LAMP, explain=True, format="table")
    assert text == command("--table=recipe", "--explain", "-ftable", input=LAMP.encode()).decode()


def test_columns_of_ones_own(tmp_path, monkeypatch):
    folder = tmp_path / "a,b"
    folder.mkdir()
    monkeypatch.chdir(folder)
    Path("mine.toml").write_text('extends = "product"\n[[column]]\nname = "stock"\ntype = "count"\nfrom = "css(i, u)"')
    page = LAMP + "<i>7</i>"
    for kinds in "mine.toml", "article,mine.toml", ["article", "mine.toml"], (Path("mine.toml"), "article"):
        row = itemgraph.table(kinds, page)
        assert (row["name"], row["stock"]) == ("Lamp", 7)
    assert itemgraph.extract(page, type="Product", fields="name,stock=css(i, u)")[0]["stock"] == ["7"]


def test_json_ld_as_plain_dicts():
    blocks = [
        "{'@type': 'Product', name: 'Lamp', \"offers\": {\"price\": 19.99,},}",
        '[{"@graph": [{"@id": "#a"}]}, {"n": [1, null, true]}] {"after": "é"}',
    ]
    page = "".join(f'<script type="application/ld+json">{block}</script>' for block in blocks)
    assert itemgraph.jsonld(page, max_page_size="1MB") == [
        {"@type": "Product", "name": "Lamp", "offers": {"price": 19.99}},
        {"@graph": [{"@id": "#a"}]},
        {"n": [1, None, True]},
        {"after": "é"},
    ]
    assert itemgraph.jsonld(LAMP) == []


def test_json_ld_of_real_pages_is_extructs(real_pages):
    compared = 0
    for path, _ in real_pages:
        repairs = []
        ours = itemgraph.jsonld(path.read_text(encoding="utf-8"), on_diagnostic=repairs.append)
        if ours and not repairs:
            theirs = extruct.extract(path.read_bytes(), syntaxes=["json-ld"])["json-ld"]
            assert [found for found in ours if found] == theirs, path.name
            compared += 1
    assert compared > 100


def test_a_kind_is_read_from_the_working_directory_and_again_when_edited(tmp_path, monkeypatch):
    name_in(LAMP)
    monkeypatch.chdir(tmp_path)
    Path("mine.toml").write_bytes(command("kind", "product"))
    Path("product").write_text("a built-in name wins over a file")
    assert itemgraph.table("mine.toml", LAMP) == itemgraph.table("product", LAMP)
    Path("mine.toml").write_bytes(command("kind", "recipe"))
    assert "ingredients" in itemgraph.table("mine.toml", LAMP)
    assert "ingredients" in itemgraph.table(Path("mine.toml"), LAMP)


def test_text_is_not_decoded_again():
    page = "<meta charset=windows-1251>" + product("Лампа")
    assert name_in(page) == name_in(page, encoding="koi8-r") == name_in("\ufeff" + page) == "Лампа"
    assert name_in(product("a\udc80b\ud83d\ude00")) == "a\ufffdb\U0001f600"


def test_bytes_follow_the_usual_rule():
    page = ("<meta charset=windows-1251>" + product("Лампа")).encode("cp1251")
    for data in page, bytearray(page), memoryview(page), gzip.compress(page), product("Лампа").encode("utf-16"):
        assert name_in(data) == "Лампа"
    assert name_in(product("Стол").encode("koi8-r"), encoding="koi8-r") == "Стол"


def test_a_page_and_a_result_larger_than_the_pipes():
    name = "é" * 3_000_000
    assert name_in(product(name)) == name


@pytest.mark.parametrize(
    ("page", "options", "kind", "words"),
    [
        (LAMP, {"max_node": 5}, itemgraph.OptionError, 'did you mean "max_nodes"'),
        (LAMP, {"syntax": "json-ld"}, itemgraph.OptionError, 'did you mean "jsonld"'),
        (LAMP, {"syntax": "opengraph"}, itemgraph.OptionError, 'did you mean "meta"'),
        (LAMP, {"base_url": URL}, itemgraph.OptionError, 'did you mean "url"'),
        (LAMP, {"syntaxes": ["json-ld"]}, itemgraph.OptionError, 'did you mean "syntax"'),
        (LAMP, {"uniform": True}, itemgraph.OptionError, "leave it out"),
        (LAMP, {"table": "prodcut"}, itemgraph.OptionError, "product"),
        (LAMP, {"tidy": "yes"}, itemgraph.OptionError, "true or false"),
        (LAMP, {"tidy": object()}, itemgraph.OptionError, "is not a string"),
        (LAMP, {"max_nodes": float("nan")}, itemgraph.OptionError, "float"),
        (LAMP, {"tidy": True, "strict": True}, itemgraph.OptionError, "cannot be used with"),
        (LAMP, {"output": "file"}, itemgraph.OptionError, "unknown"),
        (LAMP, {"url": "/lamp"}, itemgraph.OptionError, "url: .* not an absolute URL"),
        (LAMP, {"max_nodes": 3, "url": URL}, itemgraph.LimitError, f"^{URL}: .*raise it with max_nodes$"),
        (LAMP * 9000, {"max_page_size": "1MB"}, itemgraph.LimitError, "max_page_size"),
        (LOOP, {"loops": "reject"}, itemgraph.PageError, "itemref loop"),
        (b"%PDF-1.7", {}, itemgraph.NotAPageError, "application/pdf"),
        (URL, {}, itemgraph.NotAPageError, "no tags"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_errors_are_typed_and_can_be_pickled(page, options, kind, words):
    with pytest.raises(kind, match=words) as caught:
        itemgraph.extract(page, **options)
    copy = pickle.loads(pickle.dumps(caught.value))
    assert (type(copy), str(copy), vars(copy)) == (kind, str(caught.value), vars(caught.value))
    assert name_in(LAMP) == "Lamp"


@pytest.mark.parametrize("page", [None, Path("page.html"), {"html": LAMP}])
def test_what_is_not_a_page_at_all(page):
    with pytest.raises(TypeError, match="a page is str, bytes or a response"):
        itemgraph.extract(page)


def test_items_too_deep_for_python_are_past_a_limit():
    page = "<div itemscope>" + "<div itemprop=p itemscope>" * 90_000
    with pytest.raises(itemgraph.LimitError, match="Python") as caught:
        itemgraph.extract(page, max_depth=100_000, max_item_depth=100_000)
    assert caught.value.limit == "item depth"


def test_real_pages_give_the_commands_results(real_pages):
    with_items = 0
    for path, address in real_pages:
        want = json.loads(command("--syntax=all", "--base", address, path))
        assert itemgraph.extract(path.read_bytes(), address, syntax="all") == want, path.name
        with_items += bool(want["items"])
    assert with_items > len(real_pages) / 2
    for path, address in real_pages[::8]:
        page = path.read_bytes()
        assert itemgraph.extract(page, address) == json.loads(command("--base", address, input=page))
        assert itemgraph.lint(page, address) == json.loads(command("lint", "-fjson", "--base", address, input=page))
        row = json.loads(command("--table=auto", "--explain", "--base", address, input=page))
        assert itemgraph.table("auto", page, address, explain=True) == row
