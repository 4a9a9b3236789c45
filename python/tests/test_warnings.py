import pickle
import warnings

import pytest
from support import LAMP, LOOP, product, run

import itemgraph

URL = "https://example.org/lamp"


def block(text):
    return f'<script type="application/ld+json">{text}</script>'


JSON_LD = block('{"@context": "https://schema.org", "@type": "Product", "name": "Lamp",}')
GARBLED = product("Лампа настольная").encode("cp1251")


def heard(call):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        call()
    assert all(warning.filename == __file__ for warning in caught)
    return [warning.message for warning in caught]


@pytest.mark.parametrize(
    ("page", "options", "codes"),
    [
        (JSON_LD, {}, ["other-syntaxes"]),
        (JSON_LD, {"syntax": "microdata"}, []),
        (JSON_LD, {"syntax": "all"}, []),
        (JSON_LD, {"table": "product"}, []),
        (GARBLED, {}, ["encoding-doubt"]),
        (GARBLED, {"encoding": "windows-1251"}, []),
        (block("<?php broken") * 2, {"syntax": "all"}, ["jsonld-invalid"]),
        (LOOP, {}, ["itemref-loop"]),
        (LAMP, {}, []),
    ],
    ids=lambda value: str(value)[:20],
)
def test_calls_and_scans_warn_where_the_command_speaks(tmp_path, page, options, codes):
    found = heard(lambda: itemgraph.extract(page, URL, **options))
    assert [(warning.code, warning.page) for warning in found] == [(code, URL) for code in codes]
    assert [vars(copy) for copy in pickle.loads(pickle.dumps(found))] == [vars(warning) for warning in found]

    path = tmp_path / "page.html"
    path.write_bytes(page if isinstance(page, bytes) else page.encode())
    assert [warning.code for warning in heard(lambda: list(itemgraph.scan(path, **options)))] == codes


def test_other_warnings(tmp_path):
    assert [warning.code for warning in heard(lambda: itemgraph.extract(LAMP, format="turtle"))] == ["no-address"]
    assert [warning.code for warning in heard(lambda: list(itemgraph.scan(tmp_path)))] == ["no-pages"]
    garbled = block('{"name": "Лампа настольная"}').encode("cp1251")
    assert [warning.code for warning in heard(lambda: itemgraph.jsonld(garbled))] == ["encoding-doubt"]


def test_a_handler_of_diagnostics_takes_the_place_of_their_warnings():
    found = []
    assert not heard(lambda: itemgraph.extract(LOOP, URL, on_diagnostic=found.append))
    assert [(d.page, d.code, d.line, d.column) for d in found] == [(URL, "itemref-loop", 2, 1)]


def test_a_loop_over_pages_warns_once():
    source = """
        import warnings
        shown = []
        warnings.showwarning = lambda *warning: shown.append(warning)
        for page in range(5):
            itemgraph.extract(LOOP, f"https://example.org/{page}")
        print(len(shown))
    """
    assert run(source) == "1\n"
