"""Advice for the slips that only a caller in Python can make."""

from collections.abc import Mapping

from ._errors import OptionError

# What takes the place of each of extruct's keywords.
_FOR_EXTRUCT = {
    "base_url": 'did you mean "{address}"?',
    "syntaxes": 'did you mean "syntax"?',
    "uniform": "every syntax gives items of one shape, so leave it out",
    "errors": "a bad block never costs the rest, and on_diagnostic is told of it",
}


def refuse_extructs(options: Mapping[str, object], address_keyword: str) -> None:
    for name in _FOR_EXTRUCT.keys() & options.keys():
        raise OptionError(f'unknown parameter "{name}": {_FOR_EXTRUCT[name].format(address=address_keyword)}')


def check_kind(kind: object) -> None:
    names = kind.strip(", ") if isinstance(kind, str) else kind
    is_page = isinstance(names, bytes) or (isinstance(names, str) and "<" in names)
    if is_page:
        raise OptionError('the kind comes before the page, as in table("auto", html)')
    if not names:
        raise OptionError('a table needs a kind, such as "auto" or "product"')
