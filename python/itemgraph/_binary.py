"""Finds the command that was installed with the package."""

import functools
import os
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

from ._errors import ChildError

_NAME = "itemgraph.exe" if os.name == "nt" else "itemgraph"


def find_binary() -> str:
    """Return an absolute path, so that the child can start in any folder."""
    named = os.environ.get("ITEMGRAPH_BINARY")
    path = (shutil.which(named) or named) if named else _installed() or shutil.which(_NAME)
    if path is None:
        raise ChildError("the itemgraph command is missing; install the package's wheel, or set ITEMGRAPH_BINARY")
    return os.path.abspath(path)


@functools.cache
def _installed() -> str | None:
    """Look where the installer put it, since the PATH may have another version, or lack a virtual environment."""
    # An editable install leaves this file in the checkout, and its record among the other packages.
    sites = [Path(__file__).parent.parent, *(Path(site) for site in sys.path if Path(site, "itemgraph.pth").exists())]
    return next((str(path) for site in sites for path in _candidates(site) if path.is_file()), None)


def _candidates(site: Path) -> Iterator[Path]:
    # pip install --target moves the scripts here, and leaves their old paths in the record.
    yield site / "bin" / _NAME
    for record in site.glob("itemgraph-*.dist-info/RECORD"):
        for line in record.read_text(encoding="utf-8").splitlines():
            path = site / line.rsplit(",", 2)[0].strip('"')
            if path.name == _NAME:
                yield path
