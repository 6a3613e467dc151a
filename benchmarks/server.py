"""The language server's speed and size, on files of Python's standard library.

Timings are lists of seconds, keyed by who was timed. Rivals take turns, so both see the same load.
"""

import argparse
import statistics
import sys
import sysconfig
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.lsp_client import CODEGLOSS, Client, Json, position
from codegloss.functions import find_functions
from codegloss.source import Source

LIBRARY = Path(sysconfig.get_path("stdlib"))
# What pygls alone costs, which no server built on it can undercut.
EMPTY_SERVER = (
    sys.executable,
    "-c",
    "import gc; gc.disable(); from pygls.lsp.server import LanguageServer; "
    "server = LanguageServer('empty', ''); "
    "server.feature('textDocument/hover')(lambda params: lsp.Hover('')); "
    "from lsprotocol import types as lsp; server.start_io()",
)
Timings = dict[str, list[float]]


def hovers(
    peers: Mapping[str, Sequence[str]], rounds: int = 10, repeats: int = 20
) -> tuple[Timings, Timings]:
    """Process start to first hover, and the same hover again. `peers` are server commands."""
    text = (LIBRARY / "shlex.py").read_text("utf-8").replace("def quote(", "def thing(")
    at = position(text, text.index("thing("))
    first, repeated = defaultdict(list), defaultdict(list)
    with _project(text) as path:
        for round_ in range(rounds + 1):
            for name, command in {"codegloss": CODEGLOSS, **peers}.items():
                started = time.perf_counter()
                with Client(path.parent, command) as client:
                    document = client.open(path, text)
                    if not client.hover(document, at):
                        raise RuntimeError(f"{name} showed no hover")
                    if round_:  # the first round fills the caches on disk
                        first[name].append(time.perf_counter() - started)
                        repeated[name] += [
                            _timed(client.hover, document, at) for _ in range(repeats)
                        ]
    return first, repeated


def keystrokes(count: int = 100, pause: float = 0.1) -> Timings:
    """From a keystroke in a 10,000-line file to its next list of actions, beside a full parse."""
    text = "".join((LIBRARY / name).read_text("utf-8") for name in ("_pydecimal.py", "inspect.py"))
    text += "\ndef last(total):\n    return total\n" + (LIBRARY / "shlex.py").read_text("utf-8")
    index = text.index("    return total\n", text.index("def last(")) + len("    return total")
    at = position(text, index)
    timings = defaultdict(list)
    with _project(text) as path, Client(path.parent) as client:
        document = client.open(path, text)
        time.sleep(3)  # for the model and the first diagnostics

        def type_and_list(version: int, at: Json) -> None:
            client.change(document, version, at, at, "x")
            if not client.actions(document, at):
                raise RuntimeError("no action was listed")

        for typed in range(count):
            cursor = {**at, "character": at["character"] + typed}
            timings["codegloss"].append(_timed(type_and_list, typed + 2, cursor))
            parsing = _timed(lambda: find_functions(Source.parse(text, "python")))
            timings["full parse and query"].append(parsing)
            time.sleep(max(pause - parsing, 0))
    return timings


def footprint(files: int = 50, idle: float = 10) -> dict[str, float]:
    """Memory once each open file has had a hover and a doc comment, then CPU time while idle."""
    with _project("") as path, Client(path.parent) as client:
        sources = (Source.parse(p.read_bytes(), "python", p) for p in sorted(LIBRARY.glob("*.py")))
        with_functions = (source for source in sources if len(find_functions(source)) > 5)
        lines = 0
        for number, source in zip(range(files), with_functions, strict=False):
            copy = path.with_stem(f"file{number}")
            copy.write_bytes(source.data)
            document = client.open(copy, source.data.decode())
            row, column = find_functions(source)[5].name_node.start_point
            at = {"line": row, "character": column}
            client.hover(document, at)
            for action in client.actions(document, at) or ():
                if action["title"].endswith("doc comment"):
                    client.ask("codeAction/resolve", action)
            lines += source.data.count(b"\n")
        while _busy_seconds(client, 2):
            pass
        cpu = _busy_seconds(client, idle)
        return {"lines": lines, "memory_mb": client.memory_mb(), "idle_cpu_seconds": cpu}


def _busy_seconds(client: Client, seconds: float) -> float:
    before = client.cpu_seconds()
    time.sleep(seconds)
    return client.cpu_seconds() - before


@contextmanager
def _project(text: str) -> Iterator[Path]:
    with TemporaryDirectory() as folder:
        path = Path(folder, "example.py")
        path.write_text(text, "utf-8")
        yield path


def _timed(work: Callable[..., object], *arguments: object) -> float:
    started = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--jedi", metavar="PROGRAM", help="jedi-language-server, to compare with")
    jedi = parser.parse_args().jedi
    peers = {"empty pygls server": EMPTY_SERVER} | (
        {"jedi-language-server": (jedi,)} if jedi else {}
    )
    first, repeated = hovers(peers)
    rows = {"start to first hover": first, "repeated hover": repeated, "keystroke": keystrokes()}
    for work, timings in rows.items():
        for name, seconds in timings.items():
            median, high = statistics.median(seconds), statistics.quantiles(seconds, n=20)[-1]
            print(f"{work:22}{name:22}median {median * 1e3:7.1f} ms   p95 {high * 1e3:7.1f} ms")
    print(footprint())


if __name__ == "__main__":
    main()
