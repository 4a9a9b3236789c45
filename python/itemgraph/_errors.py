"""The errors. Each can be made from its message alone, which lets pickle carry it out of a worker process."""

from collections.abc import Sequence
from typing import Any


class Error(Exception):
    """The base of every error of this package."""

    __module__ = "itemgraph"

    def __init_subclass__(cls) -> None:
        if cls.__module__ == __name__:
            cls.__module__ = "itemgraph"  # as tracebacks should show it


class OptionError(Error, ValueError):
    """An option is unknown, has a wrong value, or cannot be used with another."""


class ChildError(Error):
    """The child process could not be started, kept dying or did not answer. The next call starts another."""


class PageError(Error):
    """A page gave no result. `page` is its address or its path, if it has one."""

    def __init__(self, message: str, page: str | None = None) -> None:
        super().__init__(f"{page}: {message}" if page else message)
        self.page = page


class NotAPageError(PageError):
    """The input is plainly something else than HTML, such as an image or JSON."""


class LimitError(PageError):
    """The page is past a limit. `limit` names it, such as "page size"."""

    def __init__(self, message: str, page: str | None = None, limit: str = "") -> None:
        super().__init__(message, page)
        self.limit = limit


class StatusError(PageError):
    """The server's `status` is not a success."""

    def __init__(self, message: str, page: str | None = None, status: int = 0) -> None:
        super().__init__(message, page)
        self.status = status


class ScanError(Error):
    """A scan has given all its results, and these are the `failures` that it met on the way."""

    def __init__(self, message: str, failures: Sequence[PageError] = ()) -> None:
        super().__init__(message)
        self.failures = list(failures)


class PageWarning(UserWarning):
    """A result may not be all that its `page` holds. `code` names the cause."""

    __module__ = "itemgraph"

    def __init__(self, message: str, page: str | None = None, code: str = "") -> None:
        super().__init__(message)
        self.page = page
        self.code = code


def error_in(reply: dict[str, Any]) -> OptionError | PageError:
    """Return the error that the header of a reply describes."""
    error = reply["error"]
    page = reply.get("page")
    match error["kind"]:
        case "option":
            return OptionError(error["message"])
        case "limit":
            return LimitError(error["message"], page, error["limit"])
        case "status":
            return StatusError(error["message"], page, error.get("status", 0))
        case "not-a-page":
            return NotAPageError(error["message"], page)
    return PageError(error["message"], page)
