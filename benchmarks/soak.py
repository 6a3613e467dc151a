"""Work the server hard with seeded edits and requests on real files, and watch its memory.

Fails on a crash, a logged error, an edit offered for an outdated text, or memory that grows.
"""

import argparse
import random
import re
import statistics
import sys
import time
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryFile

from benchmarks.inputs import LIBRARY
from benchmarks.lsp_client import Client, Json, position
from codegloss.languages import language_of

OPEN_FILES = 12
TYPED = [*"abc_ (){}:,.\n\t\f", "é", "😀", '"""', "/**", "*/", "\u2028", ""]
CONTENT_MODIFIED, CANCELLED = -32801, -32800
_BEFORE_BRACKET = re.compile(r"\w\(")


@dataclass
class Buffer:
    document: Json
    text: str
    version: int = 1
    undo: list[tuple[int, int, str]] = field(default_factory=list)


class Soak:
    def __init__(self, client: Client, paths: list[Path], seed: int) -> None:
        self.client, self.paths, self.chance = client, paths, random.Random(seed)
        self.counts: Counter[str] = Counter()
        self.buffers: list[Buffer] = []
        while len(self.buffers) < OPEN_FILES:
            self._open()

    def step(self) -> None:
        weights = {
            self.edit: 700,
            self.list_actions: 200,
            self.hover: 50,
            self.complete: 30,
            self.resolve: 18,
            self.replace: 2,
        }
        act = self.chance.choices(list(weights), list(weights.values()))[0]
        self.counts[act.__name__] += 1
        act(self.chance.choice(self.buffers))

    def edit(self, buffer: Buffer) -> None:
        """Undo often enough that the text stays close to real code."""
        if self.chance.randrange(4) < len(buffer.undo):
            start, end, text = buffer.undo.pop()
        else:
            start, text = self.chance.randrange(len(buffer.text)), self.chance.choice(TYPED)
            end = min(start + self.chance.choice([0, 0, 1, 30]), len(buffer.text))
            buffer.undo.append((start, start + len(text), buffer.text[start:end]))
        buffer.version += 1
        span = position(buffer.text, start), position(buffer.text, end)
        self.client.change(buffer.document, buffer.version, *span, text)
        buffer.text = buffer.text[:start] + text + buffer.text[end:]

    def list_actions(self, buffer: Buffer) -> list[Json]:
        return self.client.actions(buffer.document, self._place(buffer)) or []

    def hover(self, buffer: Buffer) -> None:
        self.client.hover(buffer.document, self._place(buffer))

    def complete(self, buffer: Buffer) -> None:
        params = {"textDocument": buffer.document, "position": self._place(buffer)}
        self.client.ask("textDocument/completion", params)

    def resolve(self, buffer: Buffer) -> None:
        """Pick an action, and maybe edit before it is sent, or edit or cancel just after."""
        actions = [a for a in self.list_actions(buffer) if a["title"].endswith("doc comment")]
        if not actions:
            return
        listed = buffer.version
        upset = self.chance.choice(["none", "edit before", "edit after", "cancel"])
        if upset == "edit before":
            self.edit(buffer)
        request = self.client.request("codeAction/resolve", actions[0])
        if upset == "edit after":
            self.edit(buffer)
        elif upset == "cancel":
            self.client.notify("$/cancelRequest", {"id": request})
        response = self.client.response(request)
        if error := response.get("error"):
            expected = {"none": None, "cancel": CANCELLED}.get(upset, CONTENT_MODIFIED)
            assert error["code"] == expected, error
            self.counts["refused or cancelled"] += 1
        elif edit := response["result"].get("edit"):
            # In a race the editor drops the edit, provided that it names the older version.
            assert upset != "edit before"
            assert edit["documentChanges"][0]["textDocument"]["version"] == listed
            self.counts["edits received"] += 1

    def replace(self, buffer: Buffer) -> None:
        self.client.close(buffer.document)
        self.buffers.remove(buffer)
        self._open()

    def _open(self) -> None:
        taken = {buffer.document["uri"] for buffer in self.buffers}
        path = self.chance.choice([path for path in self.paths if path.as_uri() not in taken])
        text = path.read_text("utf-8", "replace")
        self.buffers.append(Buffer(self.client.open(path, text), text))

    def _place(self, buffer: Buffer) -> Json:
        """Just before a bracket, which is often a function's name."""
        start = self.chance.randrange(len(buffer.text))
        found = _BEFORE_BRACKET.search(buffer.text, start)
        return position(buffer.text, found.start() if found else start)


def soak(folder: Path = LIBRARY, steps: int = 100_000, seed: int = 0) -> dict[str, float]:
    """Memory is the median over the second tenth of the run, and over the last."""
    found = (path for path in sorted(folder.resolve().rglob("*")) if language_of(path))
    paths = [path for path in found if path.is_file() and 2000 < path.stat().st_size < 30_000]
    memory, started = [], time.monotonic()
    with TemporaryFile() as log, Client(folder.resolve(), log=log) as client:
        run = Soak(client, paths, seed)
        for step in range(steps):
            run.step()
            if step % max(steps // 100, 1) == 0:
                memory.append(client.memory_mb())
        run.list_actions(run.buffers[0])
        log.seek(0)
        logged = log.read().decode()
    assert "ERROR" not in logged, logged
    return {
        **run.counts,
        "seconds": time.monotonic() - started,
        "warm_mb": statistics.median(memory[10:20]),
        "last_mb": statistics.median(memory[-10:]),
    }


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=LIBRARY)
    parser.add_argument("--steps", type=int, default=100_000)
    args = parser.parse_args()
    result = soak(args.folder, args.steps)
    print(result)
    return result["last_mb"] > 1.1 * result["warm_mb"]


if __name__ == "__main__":
    sys.exit(main())
