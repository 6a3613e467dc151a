"""Ask git about a repository, in a way that runs none of the repository's own programs.

Git does the reading itself, because dulwich misreads long paths in an index of version 4 and
knows no split index.
"""

import os
from contextlib import suppress
from pathlib import Path

_SECONDS = 60


def is_repository(folder: Path) -> bool:
    return os.path.exists(folder / ".git")


def tracked_files(repository: Path) -> list[str]:
    """Their whole paths. Raises `OSError` if there is an index that cannot be read."""
    try:
        names = _ask_git(repository, "ls-files", "-z").split(b"\0")[:-1]
    except OSError as error:
        has_none = os.path.isdir(repository / ".git") or "not a git repository" in str(error)
        if has_none and not os.path.exists(repository / ".git/index"):
            return []
        raise
    return [os.path.normpath(f"{repository}/{os.fsdecode(name)}") for name in names]


def last_committed(path: Path) -> bytes | None:
    """A file's bytes in the last commit; None if it has none, or git cannot say."""
    path = path.resolve()
    if repository := next(filter(is_repository, path.parents), None):
        with suppress(OSError):
            name = path.relative_to(repository).as_posix()
            return _ask_git(repository, "cat-file", "blob", f"HEAD:{name}")
    return None


def _ask_git(repository: Path, *words: str) -> bytes:
    import subprocess

    # Reading can start only two things that a repository chooses: a file monitor, and a fetch.
    command = ["git", "-c", "core.fsmonitor=", "--git-dir=.git", "--work-tree=.", *words]
    env = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
    env |= {"GIT_ALLOW_PROTOCOL": "", "GIT_NO_LAZY_FETCH": "1", "LC_ALL": "C"}
    try:
        done = subprocess.run(
            command, cwd=repository, env=env, input=b"", capture_output=True, timeout=_SECONDS
        )
    except subprocess.TimeoutExpired as error:
        raise OSError("git did not answer") from error
    if done.returncode:
        raise OSError(done.stderr.decode(errors="replace").strip().rpartition("\n")[2])
    return done.stdout
