"""Builds of Python differ in the names that they have, by the headers that they were built with."""

import pytest
from support import run

OPTIONAL_NAMES = "os.O_TMPFILE os.memfd_create os.sched_getaffinity fcntl.F_SETPIPE_SZ select.poll".split()


@pytest.mark.parametrize("missing", [*OPTIONAL_NAMES, ", ".join(OPTIONAL_NAMES)])
def test_a_python_that_lacks_a_name(tmp_path, missing):
    page = tmp_path / "page.html"
    page.write_text("<p itemscope>")
    source = f"""
        import fcntl, select, subprocess
        for name in {missing!r}.split(", "):
            module, _, member = name.partition(".")
            vars(sys.modules[module]).pop(member, None)
        for name in [name for name in sys.modules if name.startswith(("itemgraph", "tempfile"))]:
            del sys.modules[name]
        import itemgraph
        print(itemgraph.table("product", LAMP + " " * 100_000)["name"], len(list(itemgraph.scan({str(page)!r}))))
    """
    assert run(source) == "Lamp 1\n"
