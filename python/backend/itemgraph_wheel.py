"""Makes the wheel, which has the package and the static binary as a script, and the source distribution.

pip uses this as its build backend (PEP 517), and a release runs it on each binary that it has built.
"""

import argparse
import base64
import hashlib
import io
import os
import re
import stat
import subprocess
import sysconfig
import tarfile
import tempfile
import zipfile
from pathlib import Path

PROJECT = Path(__file__).resolve().parent.parent
CHECKOUT = PROJECT.parent  # or an unpacked source distribution, which has the same layout
SOURCE_VERSION = CHECKOUT / "VERSION"  # only in a source distribution, which has no repository to tell it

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


def platforms_of(target: str) -> str:
    """Return the tags of a target such as linux/amd64."""
    if target in PLATFORMS:
        return PLATFORMS[target]
    if target == "/".join(go("env", "GOHOSTOS", "GOHOSTARCH").split()):
        return re.sub(r"[-.]", "_", sysconfig.get_platform())
    raise SystemExit(f"No wheel's tag is known for {target}. Build it there, or for one of {', '.join(PLATFORMS)}.")


def metadata(version: str) -> bytes:
    description = (CHECKOUT / "docs/python.md").read_text(encoding="utf-8")
    return METADATA.format(version=python_version(version), description=description).encode()


def write_wheel(folder: Path, binary: Path, target: str, version: str, editable: bool = False) -> str:
    """Write the wheel of a binary, and return its name. An editable one leads to the checkout's package."""
    platforms = platforms_of(target)
    described = metadata(version)
    version = python_version(version)
    info = f"itemgraph-{version}.dist-info"
    scripts = f"itemgraph-{version}.data/scripts"
    package = PROJECT / "itemgraph"
    tags = "".join(f"Tag: py3-none-{platform}\n" for platform in platforms.split("."))

    if editable:
        files = {"itemgraph.pth": os.fsencode(PROJECT) + b"\n"}
    else:
        files = {f"itemgraph/{path.name}": path.read_bytes() for path in sorted(package.glob("*.py*"))}
        files["itemgraph/py.typed"] = b""
    files[f"{scripts}/itemgraph{'.exe' if target.startswith('windows/') else ''}"] = binary.read_bytes()
    # spark-submit takes a path and not a module, and the shell can find a script's.
    files[f"{scripts}/itemgraph_spark.py"] = b"#!python\n" + (package / "spark.py").read_bytes()
    files[f"{info}/licenses/LICENSE"] = (CHECKOUT / "LICENSE").read_bytes()
    files[f"{info}/METADATA"] = described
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


def build(binary: Path) -> str:
    """Build the command, for this machine or for GOOS and GOARCH, and return its version."""
    if not (CHECKOUT / "go.mod").exists():
        raise SystemExit("Building itemgraph needs its whole checkout, and pip 21.3 or later, which builds in place.")
    flags = "-s -w"
    version = SOURCE_VERSION.read_text(encoding="utf-8") if SOURCE_VERSION.exists() else ""
    if version:
        flags += f" -X main.release={version}"
    go("build", "-trimpath", f"-ldflags={flags}", "-o", binary, "./cmd/itemgraph")
    module = re.search(r"^\tmod\t\S+\t(\S+)", go("version", "-m", binary), re.MULTILINE)
    return version or (module[1] if module else "")


def build_and_write(folder: str, editable: bool) -> str:
    target = "/".join(go("env", "GOOS", "GOARCH").split())
    platforms_of(target)  # refuses before the long part
    with tempfile.TemporaryDirectory() as scratch:
        binary = Path(scratch, "itemgraph")
        version = build(binary)
        return write_wheel(Path(folder), binary, target, version, editable)


def build_wheel(wheel_directory: str, config_settings: object = None, metadata_directory: object = None) -> str:
    return build_and_write(wheel_directory, editable=False)


def build_editable(wheel_directory: str, config_settings: object = None, metadata_directory: object = None) -> str:
    """Changes to the Python files then take effect at once. One to the Go files needs another install."""
    return build_and_write(wheel_directory, editable=True)


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    """Write what a wheel is built from: the files of the Go packages that the command links, and this package's."""
    with tempfile.TemporaryDirectory() as scratch:
        version = build(Path(scratch, "itemgraph"))
    files = {path.relative_to(CHECKOUT).as_posix(): path.read_bytes() for path in source_files()}
    files["pyproject.toml"] = files["python/pyproject.toml"].replace(b'["backend"]', b'["python/backend"]')
    files["PKG-INFO"] = metadata(version)
    files[SOURCE_VERSION.name] = version.encode()

    top = f"itemgraph-{python_version(version)}"
    with tarfile.open(Path(sdist_directory, f"{top}.tar.gz"), "w:gz") as archive:
        for name, data in sorted(files.items()):
            entry = tarfile.TarInfo(f"{top}/{name}")
            entry.size = len(data)
            archive.addfile(entry, io.BytesIO(data))
    return f"{top}.tar.gz"


def source_files() -> list[Path]:
    # The ignored files are those of other platforms.
    lists = "GoFiles", "IgnoredGoFiles", "SFiles", "HFiles", "IgnoredOtherFiles", "EmbedFiles"
    each = "".join("{{range ." + name + "}}{{$.Dir}}/{{.}}\n{{end}}" for name in lists)
    linked = go("list", "-deps", "-f", "{{if and .Module .Module.Main}}" + each + "{{end}}", "./cmd/itemgraph")
    others = "go.mod go.sum LICENSE docs/python.md python/pyproject.toml python/backend/*.py python/itemgraph/*.py*"
    found = [Path(line).resolve() for line in linked.splitlines() if line and not line.endswith("_test.go")]
    return found + [path for pattern in others.split() for path in CHECKOUT.glob(pattern)]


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
