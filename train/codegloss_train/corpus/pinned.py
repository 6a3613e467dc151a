"""The packages that the bundled model learned from, fetched with their registries' own clients."""

import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from codegloss.errors import SourceError
from codegloss_train.corpus.packages import ARCHIVE, Package

_FOLDER = Path(__file__).parent


class Pin(NamedTuple):
    split: str
    language: str
    client: str
    name: str
    version: str
    licence: str = ""  # else the package's own files tell


def bundled_pins() -> list[Pin]:
    def rows(name: str) -> list[list[str]]:
        return [line.split("\t") for line in (_FOLDER / name).read_text("utf-8").splitlines()]

    wheels = [Pin("train", "python", "pip", *row) for row in rows("wheels.tsv")]
    return [Pin(*row) for row in rows("packages.tsv")] + wheels


class Downloads:
    """Fetches a package unless an earlier run did, or its wheel lies in one of `wheel_folders`."""

    def __init__(self, folder: Path, wheel_folders: Iterable[Path] = ()) -> None:
        self._folder = folder.absolute()
        self._wheels = {
            _key(*wheel.name.split("-")[:2]): wheel
            for where in wheel_folders
            for wheel in sorted(where.rglob("*-*.whl"))
        }

    def package(self, pin: Pin) -> Package:
        key = _key(pin.name, pin.version)
        try:
            file = (pin.client == "pip" and self._wheels.get(key)) or self._fetched(pin, key)
        except (OSError, SourceError) as error:
            raise SourceError(f"{pin.name} {pin.version}: {error}") from error
        return Package(file, pin.name, pin.split, pin.language, pin.licence, pin.version)

    def _fetched(self, pin: Pin, key: str) -> Path:
        home = self._folder / f"{pin.client}-{key}"
        if not home.is_dir():
            self._folder.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=self._folder) as scratch:
                work = Path(scratch, "package")
                work.mkdir()
                self._fetch(pin, work)
                work.replace(home)
        found = [f for f in home.iterdir() if ARCHIVE.search(f.name) and ".debian." not in f.name]
        if not found:
            raise SourceError(f"{pin.client} gave no archive")
        return max(found, key=lambda file: file.stat().st_size)

    def _fetch(self, pin: Pin, work: Path) -> None:
        if pin.client == "pip":
            pip = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"]
            _run([*pip, f"{pin.name}=={pin.version}"], work)
        elif pin.client == "npm":
            _run(["npm", "pack", "--ignore-scripts", f"{pin.name}@{pin.version}"], work)
        elif pin.client == "debsrc":
            _run([*self._apt, "source", "--download-only", f"{pin.name}={pin.version}"], work)
        else:
            _run([*self._apt, "download", f"{pin.name}={pin.version}"], work)
            for deb in work.glob("*.deb"):
                deb.with_suffix(".tar").write_bytes(_run(["dpkg-deb", "--fsys-tarfile", deb], work))
                deb.unlink()

    @cached_property
    def _apt(self) -> list[str]:
        """apt-get with lists of its own, sources included, so that it needs no root."""
        state = self._folder / "apt"
        for part in ("lists/partial", "parts"):
            (state / part).mkdir(parents=True, exist_ok=True)
        for file in [*Path("/etc/apt").glob("sources.list"), *Path("/etc/apt").glob("*.d/*")]:
            if file.suffix in (".list", ".sources"):
                text = re.sub(r"(?m)^Types: deb$", "Types: deb deb-src", file.read_text("utf-8"))
                text = re.sub(r"(?m)^deb (.*)", r"deb \1\ndeb-src \1", text)
                (state / "parts" / file.name).write_text(text, "utf-8")
        apt = ["apt-get", "-qq", f"-oDir::State::Lists={state}/lists", f"-oDir::Cache={state}"]
        apt += [f"-oDir::Etc::SourceParts={state}/parts", "-oDir::Etc::SourceList=/dev/null"]
        _run([*apt, "update"], state)
        return apt


def _key(name: str, version: str) -> str:
    return re.sub(r"[\W_]+", "_", name.lower()) + "-" + re.sub(r"[^\w.+]", "_", version)


def _run(command: Sequence[str | Path], folder: Path) -> bytes:
    if not (program := shutil.which(command[0])):
        raise SourceError(f"needs {command[0]}, which is not installed")
    done = subprocess.run(
        [program, *command[1:]], cwd=folder, stdin=subprocess.DEVNULL, capture_output=True
    )
    if done.returncode:
        said = done.stderr.decode(errors="replace").strip().splitlines()
        raise SourceError(said[-1] if said else f"{command[0]} failed")
    return done.stdout
