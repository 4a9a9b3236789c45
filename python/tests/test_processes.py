"""The life of the child. Most tests run a program of their own, so that they start with none. They need Linux."""

import json
import os
import shutil
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest
from support import has_ended, lines_of, name_in, product, program, run, wait_until

import itemgraph

# Windows has no poll, so these cover its way of waiting too.
either_wait = pytest.mark.parametrize("setup", ["", "import select; del select.poll"], ids=["polled", "watched"])


def script(tmp_path, text):
    path = tmp_path / "stand-in"
    path.write_text(f"#!/bin/sh\n{text}\n")
    path.chmod(0o755)
    return str(path)


def test_one_thread_has_one_child():
    run("""
        assert not children()
        name_in(LAMP)
        first = children()
        for n in range(200):
            assert name_in(product(n), max_nodes=1000 + n) == str(n)
        assert len(first) == 1 and children() == first
    """)


def test_threads_get_their_own_results():
    names = [f"{n}{'x' * (n * 997 % 200_000)}" for n in range(600)]
    with ThreadPoolExecutor(16) as threads:
        assert list(threads.map(lambda name: name_in(product(name)), names)) == names


def test_a_busy_child_does_not_hold_up_another_thread():
    run("""
        child = frozen_child()
        done = threading.Semaphore(0)
        threads = [threading.Thread(target=lambda: (name_in(LAMP), done.release())) for _ in range(2)]
        for thread in threads:
            thread.start()
            time.sleep(0.3)
        assert done.acquire(timeout=30) and len(children()) == 2
        os.kill(child, signal.SIGCONT)
        assert done.acquire(timeout=30)
    """)


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_pools_over_real_pages(real_pages, method):
    folder = real_pages[0][0].parent
    output = run(f"""
        import functools, json, multiprocessing
        extract = functools.partial(itemgraph.extract, syntax="microdata", on_diagnostic=repr)  # so nothing warns
        pages = {{str(path): path.read_bytes() for path in Path({str(folder)!r}).iterdir()}}
        name_in(LAMP)
        child = children()
        with multiprocessing.get_context({method!r}).Pool(3, maxtasksperchild=20) as pool:
            results = pool.map_async(extract, pages.values(), chunksize=4)
            while not results.ready():
                assert name_in(LAMP) == "Lamp"
                results.wait(0.01)
            failure = pool.apply_async(itemgraph.extract, [b"%PDF-1.7"])
            try:
                failure.get(30)
            except itemgraph.NotAPageError:
                print(json.dumps(dict(zip(pages, results.get()))))
        assert children() == child
    """)
    assert json.loads(output) == {line["page"]: {"items": line["items"]} for line in lines_of(folder)}


def test_forks_while_other_threads_call_and_start_children():
    run("""
        stop = threading.Event()
        def work():
            while not stop.is_set():
                assert name_in(product("thread")) == "thread"
                assert list(itemgraph.scan()) == []
        threads = [threading.Thread(target=work) for _ in range(4)]
        for thread in threads:
            thread.start()
        try:
            for n in range(30):
                pid = os.fork()
                if pid == 0:
                    signal.alarm(30)
                    os._exit(name_in(product(n)) != str(n))
                assert os.waitpid(pid, 0)[1] == 0
        finally:
            stop.set()
    """)


def test_a_fork_in_the_middle_of_another_threads_call():
    run("""
        child = frozen_child()
        results = []
        thread = threading.Thread(target=lambda: results.append(name_in(product("thread"))))
        thread.start()
        time.sleep(0.2)
        pid = os.fork()
        if pid == 0:
            sys.exit(name_in(product("fork")) != "fork")
        assert os.waitpid(pid, 0)[1] == 0
        os.kill(child, signal.SIGCONT)
        thread.join()
        assert results == ["thread"] and children() == {child}
    """)


@either_wait
def test_a_killed_child_is_replaced(setup):
    run(f"""
        {setup}
        for size in 1, 3_000_000:  # in the middle of the reply, and of the request
            threading.Timer(0.2, os.kill, [frozen_child(), signal.SIGKILL]).start()
            assert name_in(product("x" * size)) == "x" * size
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)
        (child,) = children()
        os.kill(child, signal.SIGTERM)
        os.waitid(os.P_PID, child, os.WEXITED | os.WNOWAIT)
        assert name_in(LAMP) == "Lamp" and len(children()) == 1
    """)


def test_a_page_that_kills_its_child_is_tried_twice(tmp_path):
    greeting = f"{shutil.which('itemgraph')} pipe </dev/null"
    dies = script(tmp_path, f"echo >>{tmp_path}/starts; {greeting}; read -r line; kill -9 $$")
    output = run(
        """
        import pickle
        try:
            name_in(LAMP)
        except itemgraph.ChildError as error:
            print(pickle.loads(pickle.dumps(error)))
        del os.environ["ITEMGRAPH_BINARY"]
        assert name_in(LAMP) == "Lamp"
        """,
        ITEMGRAPH_BINARY=dies,
    )
    assert "killed by signal 9" in output
    assert (tmp_path / "starts").read_text() == "\n\n"


@pytest.mark.parametrize(
    ("text", "words"),
    [(None, "could not be started"), ("exit 3", "status 3"), ("echo Usage: another program", "not a frame")],
)
def test_a_binary_that_is_no_child(tmp_path, monkeypatch, text, words):
    monkeypatch.setenv("ITEMGRAPH_BINARY", script(tmp_path, text) if text else str(tmp_path / "missing"))
    with pytest.raises(itemgraph.ChildError, match=words):
        list(itemgraph.scan())


@either_wait
def test_a_stuck_child_is_given_up(setup):
    source = f"""
        {setup}
        for size in 1, 3_000_000:
            child = frozen_child()
            try:
                name_in(product("x" * size))
            except itemgraph.ChildError as error:
                print(error)
            assert has_ended(child)
        assert name_in(LAMP) == "Lamp"
    """
    assert run(source, ITEMGRAPH_TIMEOUT="1.5").count("did not answer for 1.5 s") == 2


@either_wait
def test_ctrl_c_in_the_middle_of_a_call(setup):
    run(f"""
        {setup}
        signal.signal(signal.SIGINT, signal.default_int_handler)
        for size in 1, 3_000_000:
            child = frozen_child()
            try:
                threading.Timer(0.3, os.killpg, [0, signal.SIGINT]).start()
                name_in(product("x" * size))
                sys.exit("the call was not interrupted")
            except KeyboardInterrupt:
                assert has_ended(child)
            assert name_in(product("next")) == "next"
    """)


def test_interruptions_at_any_moment_never_mix_up_results():
    run("""
        import random, warnings
        warnings.simplefilter("ignore", ResourceWarning)  # of a child that was interrupted as it started
        sys.unraisablehook = lambda unraisable: None  # of an interruption that struck a finalizer
        random.seed(1)
        signal.signal(signal.SIGALRM, signal.default_int_handler)
        interrupted = 0
        for n in range(150):
            assert name_in(product(n)) == str(n)
            try:
                signal.setitimer(signal.ITIMER_REAL, random.uniform(1e-6, 2e-4))
                for _ in range(200):
                    name_in(LAMP)
                signal.setitimer(signal.ITIMER_REAL, 0)
            except KeyboardInterrupt:
                interrupted += 1
        assert interrupted > 100 and len(children()) <= 2
    """)


def test_ctrl_c_between_calls_leaves_the_child():
    run("""
        signal.signal(signal.SIGINT, lambda *_: None)
        name_in(LAMP)
        (child,) = children()
        os.killpg(0, signal.SIGINT)
        os.kill(child, signal.SIGINT)
        time.sleep(0.2)
        assert name_in(LAMP) == "Lamp" and children() == {child}
    """)


def test_the_child_outlives_the_thread_that_started_it():
    run("""
        thread = threading.Thread(target=name_in, args=[LAMP])
        thread.start()
        thread.join()
        child = children()
        time.sleep(1.2)
        assert name_in(LAMP) == "Lamp" and children() == child
    """)


def test_the_child_ends_with_its_parent():
    child = int(run("name_in(LAMP); print(*children())"))
    assert has_ended(child)


# A fork from C runs none of Python's hooks, and so keeps the pipes open.
@pytest.mark.parametrize("fork", ["1", "os.fork()", "ctypes.PyDLL(None).fork()"])
def test_the_child_ends_when_its_parent_is_killed(fork):
    source = f"""
        import ctypes
        name_in(LAMP)
        if {fork} != 0:
            print(*children(), flush=True)
        os.read(0, 1)
        os._exit(0)
    """
    with subprocess.Popen(program(source), stdin=subprocess.PIPE, stdout=subprocess.PIPE) as parent:
        child = int(parent.stdout.readline())
        os.kill(parent.pid, signal.SIGKILL)
        wait_until(lambda: has_ended(child))


def test_the_binary_is_found_without_the_path():
    assert run("print(name_in(LAMP))", PATH="") == "Lamp\n"
