"""Work that nobody has asked for yet, done when the user pauses."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable

# How long the user must rest before such work begins.
PAUSE_SECONDS = 0.4


class Background:
    """At most one task for each key."""

    def __init__(self, on_error: Callable[[Exception], None]) -> None:
        self._tasks: dict[Hashable, asyncio.Task[None]] = {}
        self._on_error = on_error

    def __contains__(self, key: Hashable) -> bool:
        return key in self._tasks

    def start(
        self, key: Hashable, work: Callable[[], Awaitable[object]], pause: float = PAUSE_SECONDS
    ) -> None:
        """Do `work` after a pause, in place of whatever waits or runs under the same key."""

        async def wait_and_work() -> None:
            await asyncio.sleep(pause)
            try:
                await work()
            except Exception as error:
                self._on_error(error)
            del self._tasks[key]

        self.cancel(key)
        self._tasks[key] = asyncio.create_task(wait_and_work())

    def cancel(self, key: Hashable) -> None:
        if task := self._tasks.pop(key, None):
            task.cancel()
