"""Turns what is passed as a page into the body of a request, and what the header says of it."""

from typing import Any, Protocol


class _Response(Protocol):
    """A response of requests or httpx."""

    @property
    def content(self) -> bytes | None: ...
    @property
    def status_code(self) -> int: ...


class _ScrapyResponse(Protocol):
    @property
    def body(self) -> bytes: ...
    @property
    def status(self) -> int: ...


Page = str | bytes | bytearray | memoryview | _Response | _ScrapyResponse


def describe(page: Any) -> tuple[dict[str, Any], bytes]:
    if isinstance(page, bytes):
        return {}, page
    if isinstance(page, str):
        return {"text": True}, _utf8(page)
    if isinstance(page, (bytearray, memoryview)):
        return {}, bytes(page)
    if hasattr(page, "status_code") and hasattr(page, "content"):
        # Both libraries join the values of a repeated header with commas.
        return _response(page, page.status_code, page.headers.get("Content-Type", "")), page.content or b""
    if hasattr(page, "status") and isinstance(getattr(page, "body", None), bytes):
        content_type = b",".join(page.headers.getlist("Content-Type")).decode("latin-1")
        return _response(page, page.status, content_type), page.body
    raise TypeError(f"a page is str, bytes or a response of requests, httpx or Scrapy, not {type(page).__name__}")


def _response(response: Any, status: int, content_type: str) -> dict[str, Any]:
    try:
        url = str(response.url or "")
    except RuntimeError:  # httpx, for a response that was made without a request
        url = ""
    return {"response": {"url": url, "status": int(status), "content_type": content_type}}


def _utf8(text: str) -> bytes:
    try:
        return text.encode()
    except UnicodeEncodeError:
        # As a browser does with a script's string: pairs of surrogates are joined, and lone ones become U+FFFD.
        return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace").encode()
