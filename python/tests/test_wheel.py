import base64
import csv
import hashlib
import runpy
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

backend = runpy.run_path(str(Path(__file__).parents[1] / "backend/itemgraph_wheel.py"))


@pytest.mark.parametrize(
    ("version", "want"),
    [
        ("1.2.3", "1.2.3"),
        ("v1.2.3-rc.1", "1.2.3rc1"),
        ("1.0.0-beta2", "1.0.0b2"),
        ("0.0.0-SNAPSHOT-30ae1d2", "0.0.0.dev0+snapshot.30ae1d2"),
        ("v0.0.0-20270102140000-30ae1d2abcde+dirty", "0.0.0.dev0+20270102140000.30ae1d2abcde.dirty"),
        ("(devel)", "0.0.0.dev0"),
    ],
)
def test_versions(version, want):
    assert backend["python_version"](version) == want


def test_another_target_does_not_get_this_machines_tag(tmp_path, monkeypatch):
    monkeypatch.setitem(backend["write_wheel"].__globals__, "go", lambda *arguments: "linux\namd64\n")
    with pytest.raises(SystemExit, match="freebsd/arm64"):
        backend["write_wheel"](tmp_path, tmp_path / "binary", "freebsd/arm64", "1.2.3")


@pytest.mark.parametrize(
    ("target", "platform"),
    [
        ("linux/amd64", "manylinux2014_x86_64"),
        ("linux/amd64", "musllinux_1_1_x86_64"),
        ("linux/arm64", "manylinux_2_17_aarch64"),
        ("darwin/amd64", "macosx_13_0_x86_64"),
        ("darwin/arm64", "macosx_15_0_arm64"),
        ("windows/amd64", "win_amd64"),
        ("windows/arm64", "win_arm64"),
    ],
)
def test_pip_takes_each_platforms_wheel(tmp_path, target, platform):
    binary = tmp_path / "binary"
    binary.write_text(target)
    wheel = tmp_path / backend["write_wheel"](tmp_path, binary, target, "1.2.3")
    options = [
        "--no-index",
        "--no-compile",
        "--only-binary=:all:",
        "--platform",
        platform,
        "--target",
        tmp_path / "site",
    ]
    subprocess.run([sys.executable, "-m", "pip", "install", *options, wheel], check=True, capture_output=True)
    assert (tmp_path / "site/bin" / ("itemgraph.exe" if "windows" in target else "itemgraph")).read_text() == target

    with zipfile.ZipFile(wheel) as files:
        *record, _ = csv.reader(files.read("itemgraph-1.2.3.dist-info/RECORD").decode().splitlines())
        assert len(record) == len(files.namelist()) - 1
        for name, digest, _ in record:
            assert base64.urlsafe_b64decode(digest[7:] + "=") == hashlib.sha256(files.read(name)).digest()
