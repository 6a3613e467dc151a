"""A progress bar that makes way for results."""

import io
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import redirect_stdout
from typing import Any, TypeVar

from rich.console import Console
from rich.progress import Progress

_REDRAW_SECONDS = 0.1
T = TypeVar("T")


def track(results: Iterable[T], total: int, label: str) -> Iterator[T]:
    # A refreshing thread would keep the workers from being forked.
    bar = Progress(
        console=Console(stderr=True), auto_refresh=False, transient=True, redirect_stdout=False
    )
    task, drawn_at = bar.add_task(label, total=total), 0.0
    stdout = io.TextIOWrapper(_AboveBar(bar), "utf-8", "surrogateescape", line_buffering=True)
    with bar, redirect_stdout(stdout if sys.stdout.isatty() else sys.stdout):
        for done, result in enumerate(results, 1):
            yield result
            if time.monotonic() > drawn_at + _REDRAW_SECONDS:
                bar.start()
                bar.update(task, completed=done, refresh=True)
                drawn_at = time.monotonic()


class _AboveBar(io.BytesIO):
    """Takes the bar off the screen, then writes. Rich's own redirect takes no bytes."""

    def __init__(self, bar: Progress) -> None:
        self._bar, self._screen = bar, sys.stdout

    def write(self, data: Any) -> int:
        if self._bar.live.is_started:
            self._bar.stop()
        self._screen.flush()
        written = self._screen.buffer.write(data)
        self._screen.flush()
        return written
