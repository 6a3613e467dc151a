"""Turn paths into packages and data sets, and give each package its split."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from codegloss.errors import SourceError
from codegloss.workspace.project import Project
from codegloss_train.corpus.datasets import HELD_OUT_PACKAGES, DataSet, is_data_set
from codegloss_train.corpus.packages import ARCHIVE, Package, lot

Origin = Package | DataSet


def find_origins(
    paths: Sequence[Path], dev: Sequence[Path] = (), test: Sequence[Path] = ()
) -> list[Origin]:
    """With `dev` or `test` sources, `paths` are all for training; otherwise some are held out."""
    chosen = {"test": test, "dev": dev, "train" if dev or test else None: paths}
    origins = [o for split, group in chosen.items() for path in group for o in _at(path, split)]
    packages = [origin for origin in origins if isinstance(origin, Package)]
    splits = {p.name: p.split for p in reversed(packages) if p.split}
    names = sorted({p.name for p in packages} - splits.keys(), key=lot)
    if len(names) > 1:  # a lone package is split by file
        count = max(1, round(HELD_OUT_PACKAGES * len(names)))
        held_out = ["dev"] * count + ["test"] * count * (len(names) > 2)
        splits |= zip(names, held_out + ["train"] * len(names), strict=False)
    for package in packages:
        package.split = splits.get(package.name)
    return origins


def _at(path: Path, split: str | None) -> Iterator[Origin]:
    """A folder with source files is one package; any other is searched for archives and data."""
    if not path.exists():
        raise SourceError(f"{path}: no such file or folder")
    files = [path]
    if path.is_dir():
        if any(Project.of(path, path).files(path)):
            yield Package.at(path, split)
            return
        files = sorted(file for file in path.rglob("*") if file.is_file() and _is_published(file))
    if not files or not _is_published(files[0]):
        raise SourceError(f"{path}: not a folder of code, a wheel, an archive or a data set")
    for file in files:
        yield DataSet(file, split) if is_data_set(file) else Package.at(file, split)


def _is_published(file: Path) -> bool:
    return bool(ARCHIVE.search(file.name)) or is_data_set(file)
