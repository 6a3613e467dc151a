"""Spread work over the cores. Parsing and featurising hold the GIL, so workers are processes."""

import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, TypeVar

from codegloss.errors import CodeglossError

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

Job = TypeVar("Job")
Result = TypeVar("Result")

MAX_WORKERS = 8
_stop: "Connection | None" = None  # in a worker: can be read once no more results are wanted


def cores() -> int:
    """How many cores this process should keep busy: one, if it is itself a worker."""
    if _stop:
        return 1
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def map_in_order(
    work: Callable[[Job], Result], items: Sequence[Job], chunk: int = 4, workers: int = 0
) -> Iterator[Result]:
    """Like `map`, with only a few chunks in flight so that memory stays flat.

    `work`, the items and the results must be picklable. A single chunk is done in this process.
    """
    chunks = [items[start : start + chunk] for start in range(0, len(items), chunk)]
    workers = min(workers or min(cores(), MAX_WORKERS), len(chunks))
    if workers <= 1:
        yield from map(work, items)
        return

    from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
    from multiprocessing import Pipe, get_context

    # Forking skips the imports, but is safe only while no other thread holds a lock.
    can_fork = sys.platform == "linux" and threading.active_count() == 1
    context, (stop, stopper) = get_context("fork" if can_fork else "spawn"), Pipe(duplex=False)
    pool = ProcessPoolExecutor(workers, context, _enter_worker, (stop,))
    running: deque[Future[list[Result]]] = deque()
    try:
        for part in chunks:
            running.append(pool.submit(_do_chunk, work, part))
            if len(running) > 8 * workers:
                yield from running.popleft().result()
        while running:
            yield from running.popleft().result()
    except BrokenExecutor as error:
        raise CodeglossError("a worker process was killed, perhaps for lack of memory") from error
    finally:
        with stop, stopper:
            stopper.send(None)
            pool.shutdown(cancel_futures=True)


def _do_chunk(work: Callable[[Job], Result], items: Sequence[Job]) -> list[Result]:
    return [work(item) for item in items if not (_stop and _stop.poll())]


def _enter_worker(stop: "Connection") -> None:
    global _stop
    _stop = stop
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent stops the pool
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)
