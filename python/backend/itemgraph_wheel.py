"""Makes the wheel: the package, and the static binary as a script.

pip uses this as its build backend (PEP 517), and a release runs it on each binary that it has built.
"""

import argparse
import base64
import hashlib
import os
import re
import stat
import subprocess
import sysconfig
import tempfile
import zipfile
from pathlib import Path

PROJECT = Path(__file__).resolve().parent.parent
CHECKOUT = PROJECT.parent

# A static binary needs no C library, so one wheel serves glibc and musl. Go 1.26 needs macOS 12.
PLATFORMS = {
    "linux/amd64": "manylinux2014_x86_64.manylinux_2_17_x86_64.musllinux_1_1_x86_64",
    "linux/arm64": "manylinux2014_aarch64.manylinux_2_17_aarch64.musllinux_1_1_aarch64",
    "darwin/amd64": "macosx_12_0_x86_64",
    "darwin/arm64": "macosx_12_0_arm64",
    "windows/amd64": "win_amd64",
    "windows/arm64": "win_arm64",
}

METADATA = """\
Metadata-Version: 2.4
Name: itemgraph
Version: {version}
Summary: Extract and check the structured data of web pages
Keywords: microdata,json-ld,rdfa,microformats,schema.org,scraping
License-Expression: MIT
License-File: LICENSE
Classifier: Typing :: Typed
Requires-Python: >=3.10
Description-Content-Type: text/markdown

{description}"""


def python_version(version: str) -> str:
    """Spell the version of a release or of a Go module as PEP 440 has it."""
    parts = re.fullmatch(r"v?(\d+\.\d+\.\d+)(.*)", version)
    if parts is None:
        return "0.0.0.dev0"  # Go knows no version outside a repository
    release, rest = parts.groups()
    if not rest:
        return release
    if early := re.fullmatch(r"-(a|b|rc)(?:lpha|eta)?\.?(\d+)", rest):
        return release + early[1] + early[2]
    return release + ".dev0+" + ".".join(re.findall(r"[a-z0-9]+", rest.lower()))


def write_wheel(folder: Path, binary: Path, target: str, version: str) -> str:
    """Write the wheel of a binary for a target such as linux/amd64, and return its name."""
    version = python_version(version)
    platforms = PLATFORMS.get(target) or re.sub(r"[-.]", "_", sysconfig.get_platform())
    info = f"itemgraph-{version}.dist-info"
    scripts = f"itemgraph-{version}.data/scripts"
    package = PROJECT / "itemgraph"
    tags = "".join(f"Tag: py3-none-{platform}\n" for platform in platforms.split("."))
    description = (CHECKOUT / "docs/python.md").read_text(encoding="utf-8")

    files = {f"itemgraph/{path.name}": path.read_bytes() for path in sorted(package.glob("*.py"))}
    files["itemgraph/py.typed"] = b""
    files[f"{scripts}/itemgraph{'.exe' if target.startswith('windows/') else ''}"] = binary.read_bytes()
    # spark-submit takes a path and not a module, and the shell can find a script's.
    files[f"{scripts}/itemgraph_spark.py"] = b"#!python\n" + files["itemgraph/spark.py"]
    files[f"{info}/licenses/LICENSE"] = (CHECKOUT / "LICENSE").read_bytes()
    files[f"{info}/METADATA"] = METADATA.format(version=version, description=description).encode()
    files[f"{info}/WHEEL"] = f"Wheel-Version: 1.0\nGenerator: itemgraph\nRoot-Is-Purelib: false\n{tags}".encode()
    record = "".join(f"{name},sha256={digest(data)},{len(data)}\n" for name, data in files.items())
    files[f"{info}/RECORD"] = f"{record}{info}/RECORD,,\n".encode()

    wheel_name = f"itemgraph-{version}-py3-none-{platforms}.whl"
    with zipfile.ZipFile(folder / wheel_name, "w") as wheel:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name)  # with a fixed date, so that the same sources give the same wheel
            entry.external_attr = (stat.S_IFREG | (0o755 if name.startswith(scripts) else 0o644)) << 16
            wheel.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return wheel_name


def digest(data: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(data).digest()).rstrip(b"=").decode()


def go(*arguments: str | Path) -> str:
    environment = os.environ | {"CGO_ENABLED": "0"}
    try:
        return subprocess.check_output(["go", *arguments], cwd=CHECKOUT, env=environment, encoding="utf-8")
    except FileNotFoundError:
        raise SystemExit("Building itemgraph needs Go on the PATH. A built wheel installs without it.") from None


def build_wheel(wheel_directory: str, config_settings: object = None, metadata_directory: object = None) -> str:
    """Build the command from the checkout, for this machine or for GOOS and GOARCH, and write its wheel."""
    if not (CHECKOUT / "go.mod").exists():
        raise SystemExit("Building itemgraph needs its whole checkout, and pip 21.3 or later, which builds in place.")
    with tempfile.TemporaryDirectory() as scratch:
        binary = Path(scratch, "itemgraph")
        go("build", "-trimpath", "-ldflags=-s -w", "-o", binary, "./cmd/itemgraph")
        module = re.search(r"^\tmod\t\S+\t(\S+)", go("version", "-m", binary), re.MULTILINE)
        target = "/".join(go("env", "GOOS", "GOARCH").split())
        return write_wheel(Path(wheel_directory), binary, target, module[1] if module else "")


class UnsupportedOperation(Exception):
    """Tells a frontend to build the wheel without a source distribution."""


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    raise UnsupportedOperation("itemgraph has no source distribution; build a wheel from the checkout")


def main() -> None:
    parser = argparse.ArgumentParser(description="Write the wheel of a binary that is already built.")
    parser.add_argument("binary", type=Path)
    parser.add_argument("target", choices=PLATFORMS)
    parser.add_argument("version")
    parser.add_argument("folder", type=Path)
    arguments = parser.parse_args()
    print(write_wheel(arguments.folder, arguments.binary, arguments.target, arguments.version))


if __name__ == "__main__":
    main()
