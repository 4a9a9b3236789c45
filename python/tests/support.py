"""Pages, and ways to run and watch processes."""

import json
import os
import subprocess
import sys
import textwrap
import time
from pathlib import Path

import itemgraph

LAMP = """<!DOCTYPE html><title>Lamp</title><main itemscope itemtype="https://schema.org/Product">
<h1 itemprop="name">Lamp</h1><p itemprop="offers" itemscope itemtype="https://schema.org/Offer">
<a itemprop="url" href="buy"></a><data itemprop="price" value="89.50"></data></main>"""

LOOP = """<p itemscope itemref=a></p>
<div id=a itemprop=p itemscope itemref=b></div><div id=b itemprop=p itemscope itemref=a></div>"""


def product(name):
    return f'<p itemscope itemtype="https://schema.org/Product"><b itemprop="name">{name}</b></p>'


def name_in(page, **options):
    return itemgraph.extract(page, **options)["items"][0]["properties"]["name"][0]


def command(*arguments, input=b""):
    return subprocess.run(["itemgraph", *arguments], input=input, capture_output=True).stdout


def lines_of(*arguments):
    return [json.loads(line) for line in command(*arguments).splitlines()]


def program(source):
    """Return the command line of a Python program that has these helpers."""
    prelude = f"import os, signal, sys, threading, time; sys.path.insert(0, {str(Path(__file__).parent)!r})\n"
    prelude += "import itemgraph; from support import *\n"
    return [sys.executable, "-X", "dev", "-W", "ignore:This process", "-c", prelude + textwrap.dedent(source)]


def run(source, **environment):
    """Run a program in a process group of its own. It must succeed and print no warning."""
    done = subprocess.run(
        program(source),
        env=os.environ | environment,
        capture_output=True,
        text=True,
        timeout=120,
        start_new_session=True,
    )
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def _status(pid):
    """Return a process's name, state and parent, on Linux."""
    try:
        name, _, rest = Path(f"/proc/{pid}/stat").read_text().partition("(")[2].rpartition(")")
    except OSError:
        return "", "gone", 0
    state, parent, *_ = rest.split()
    return name, state, int(parent)


def children():
    """Return the itemgraph processes that this one has started and not yet waited for."""
    statuses = {int(pid): _status(pid) for pid in os.listdir("/proc") if pid.isdigit()}
    return {pid for pid, (name, _, parent) in statuses.items() if parent == os.getpid() and name == "itemgraph"}


def has_ended(pid):
    return _status(pid)[1] in ("gone", "Z")


def is_stopped(pid):
    return _status(pid)[1] == "T"


def wait_until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def frozen_child():
    """Start a child and suspend it, so that the next call stays in the middle."""
    import signal

    name_in(LAMP)
    (child,) = children()
    os.kill(child, signal.SIGSTOP)
    wait_until(lambda: is_stopped(child))
    return child
