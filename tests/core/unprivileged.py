"""Permissions do not bind root, so tests of them run as another user."""

import os
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

NOBODY, TEAM, STRANGERS = 65534, 4242, 4343
needs_root = pytest.mark.skipif(os.geteuid() != 0, reason="only root can make others' files")


@contextmanager
def open_folder():
    """Unlike `tmp_path`, any user can reach it."""
    with tempfile.TemporaryDirectory() as name:
        Path(name).chmod(0o777)
        yield Path(name)


@contextmanager
def unprivileged():
    """Import what is needed first: this user may be unable to read the installation."""
    if os.geteuid() != 0:
        yield
        return
    groups, group_ids = os.getgroups(), os.getresgid()
    os.setgroups([TEAM])
    os.setresgid(NOBODY, NOBODY, NOBODY)
    os.setresuid(NOBODY, NOBODY, 0)
    try:
        yield
    finally:
        os.setresuid(0, 0, 0)
        os.setresgid(*group_ids)
        os.setgroups(groups)
