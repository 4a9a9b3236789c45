"""These tests run on the installed package, and compare it with the `itemgraph` on the PATH."""

import gzip
import os
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from support import LAMP, product

os.environ["no_proxy"] = "127.0.0.1"


@pytest.fixture(scope="session")
def real_pages(tmp_path_factory):
    """The path and the address of each real page."""
    data = Path(os.environ.get("ITEMGRAPH_TEST_DATA") or Path(__file__).parents[3] / "shared", "pages")
    if not data.exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"the real pages are not in {data}")
    folder = tmp_path_factory.mktemp("pages")
    pages = []
    for line in (data / "index.tsv").read_text(encoding="utf-8").splitlines():
        name, address, *_ = line.split("\t")
        path = folder / f"{name}.html"
        path.write_bytes(gzip.decompress((data / f"{name}.html.gz").read_bytes()))
        pages.append((path, address))
    assert len(pages) > 200
    return sorted(pages)


HTML = {"Content-Type": "text/html"}
ROUTES = {
    "/": (200, HTML, b"".join(b'<a href="/%s"></a>' % name for name in b"moved header meta gzip gone image".split())),
    "/moved": (302, {"Location": "/shop/lamp"}, b""),
    "/shop/lamp": (200, HTML, LAMP.encode()),
    # The header wins over the page, and without a charset there the page wins over any library's default.
    "/header": (
        200,
        {"Content-Type": "text/html; charset=windows-1251"},
        ("<meta charset=utf-8>" + product("Лампа")).encode("cp1251"),
    ),
    "/meta": (200, HTML, ("<meta charset=koi8-r>" + product("Стол")).encode("koi8-r")),
    "/gzip": (200, HTML | {"Content-Encoding": "gzip"}, gzip.compress(product("Desk").encode())),
    "/image": (200, {"Content-Type": "image/png"}, b"\x89PNG\r\n\x1a\n"),
}


@pytest.fixture(scope="session")
def site():
    """The address of a site on loopback. Its /slow takes longer than a child of these tests may stay silent."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            if self.path == "/slow":
                threading.Event().wait(3)
                self.path = "/shop/lamp"
            status, headers, body = ROUTES.get(self.path, (404, HTML, product("Not found").encode()))
            self.send_response(status)
            for name, value in (headers | {"Content-Length": str(len(body))}).items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()
