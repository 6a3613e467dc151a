"""Rename random functions of a real package, one at a time, and let its compiler or tests judge.

Fails if a rename breaks the package, if renaming back does not restore its bytes, or if fewer than
60% are carried out. `rename.toml` names each language's package and judge.
"""

import argparse
import random
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path
from tempfile import TemporaryDirectory

from codegloss.rename import RenameRefused, plan_rename
from codegloss.rename.saving import writes_of
from codegloss.syntax.declarations import Function, find_functions
from codegloss.workspace.files import SourceFile, replace_file
from codegloss.workspace.journal import Write
from codegloss.workspace.project import Project

PACKAGES = tomllib.loads(Path(__file__).with_suffix(".toml").read_text())
# No tool could rename these: constructors, and methods that syntax calls.
UNNAMED = re.compile(r"__\w+__|constructor|exports|initialize|\w+=|\W+")
Position = tuple[Path, int]  # a file, and which of its functions


def sample(project: Project, package: dict[str, str], count: int, seed: int) -> list[Position]:
    found = [
        (path, index)
        for path in project.files(project.root / package["sources"])
        if not re.search(package.get("tests", "^$"), path.relative_to(project.root).as_posix())
        for index, function in enumerate(find_functions(SourceFile.read(path).source))
        if not UNNAMED.fullmatch(function.name) and "constructor" not in function.node.type
    ]
    return random.Random(seed).sample(found, min(count, len(found)))


def function_at(position: Position) -> Function:
    return find_functions(SourceFile.read(position[0]).source)[position[1]]


def rename(project: Project, position: Position, new_name: str) -> list[Write]:
    writes = writes_of(plan_rename(function_at(position), new_name, project, root_is_chosen=True))
    for write in writes:
        replace_file(*write)
    return writes


def renames_back(project: Project, position: Position, name: str, writes: list[Write]) -> bool:
    try:
        back = rename(project, position, name)
    except RenameRefused:
        back = []
    for write in (*back, *writes):
        write.path.write_bytes(write.old)
    return {w.path: w.new for w in back} == {w.path: w.old for w in writes}


def passes(root: Path, package: dict[str, str]) -> bool:
    """A failure counts only if it repeats, since some tests depend on timing."""
    for _ in range(2):
        done = subprocess.run(package["judge"], shell=True, cwd=root, capture_output=True)
        if done.returncode == 0:
            return True
    print((done.stdout + done.stderr).decode(errors="replace")[-2000:])
    return False


def measure(root: Path, package: dict[str, str], args: argparse.Namespace) -> bool:
    project = Project.of(root, root)
    if not passes(root, package):
        sys.exit("the judge fails before any rename")
    chosen = sample(project, package, args.count, args.seed)
    done = broken = changed = 0
    for number, position in enumerate(chosen):
        function = function_at(position)
        name, where = function.name, f"{position[0].relative_to(root)}:{function.line}"
        fresh = "Fresh" if name[0].isupper() else re.sub(r"[^\W_].*", "fresh", name)
        try:
            writes = rename(project, position, f"{fresh}Name{number}{re.sub(r'[^?!]', '', name)}")
        except RenameRefused as refusal:
            print(f"refused {where} {name}: {next(iter(refusal.places), refusal.reason)}")
            continue
        done += 1
        if not args.stack and not passes(root, package):
            broken += 1
            print(f"BROKE {where} {name}")
        if not args.stack and not renames_back(project, position, name, writes):
            changed += 1
            print(f"NOT RESTORED {where} {name}")
    broken += args.stack and not passes(root, package)
    print(f"{done} of {len(chosen)} carried out, {broken} broke, {changed} not restored")
    return not broken and not changed and done >= 0.6 * len(chosen)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("package", choices=PACKAGES)
    parser.add_argument("folder", type=Path, help="where it is unpacked; a copy is changed")
    parser.add_argument("--count", type=int, default=50)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--stack", action="store_true", help="keep each rename, and judge once")
    args = parser.parse_args()
    with TemporaryDirectory() as scratch:
        root = Path(scratch).resolve() / "package"
        shutil.copytree(args.folder, root, symlinks=True)
        return not measure(root, PACKAGES[args.package], args)


if __name__ == "__main__":
    sys.exit(main())
