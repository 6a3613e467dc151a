"""The language server's speed and size, over real stdio."""

import sys
import time
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import inputs
from benchmarks.inputs import LIBRARY
from benchmarks.lsp_client import CODEGLOSS, Client, Json, position
from benchmarks.timing import Timings, installed, row, show, timed
from codegloss.syntax.declarations import find_functions
from codegloss.syntax.source import Source

# What pygls alone costs, which no server built on it can undercut.
EMPTY_SERVER = (
    sys.executable,
    "-c",
    "import gc; gc.disable(); from pygls.lsp.server import LanguageServer; "
    "server = LanguageServer('empty', ''); "
    "server.feature('textDocument/hover')(lambda params: lsp.Hover('')); "
    "from lsprotocol import types as lsp; server.start_io()",
)


def features(folder: Path) -> None:
    """Each request comes with the opening of its file, in a server that has its model."""
    for label, path, line, rounds in inputs.cases(folder):
        with Client(path.parent) as client:
            for name, work in _WORK.items():
                seconds = []
                copies = inputs.unseen_copies(path, rounds + 1)
                for file in [path] * (rounds + 1) if work is _rename else copies:
                    started = time.perf_counter()
                    document = client.open(file, file.read_text("utf-8"))
                    work(client, document, {"line": line - 1, "character": len("def ")})
                    seconds.append(time.perf_counter() - started)
                    client.close(document)
                show(f"Server, {name}, {label}", seconds[1:])


def _hover(client: Client, document: Json, at: Json) -> None:
    client.hover(document, at)


def _document_file(client: Client, document: Json, at: Json) -> None:
    client.execute("codegloss.documentFile", {**document, "version": 1, "position": at})


def _hints(client: Client, document: Json, _: Json) -> None:
    wanted = {**document, "version": 1}.items()
    client.wait_for(lambda message: wanted <= message.get("params", {}).items())


def _rename(client: Client, document: Json, at: Json) -> None:
    target = {**document, "version": 1, "position": at, "newName": "fresh_name"}
    client.execute("codegloss.rename", target)


_WORK = {
    "hover": _hover,
    "document the file": _document_file,
    "hints on stale comments, after their pause of 400 ms": _hints,
    "rename": _rename,
}


def responsiveness(_: Path) -> None:
    jedi = [installed("jedi-language-server")]
    first, repeated = hovers({"jedi-language-server": jedi, "an empty pygls server": EMPTY_SERVER})
    show("Process start to first hover", first)
    show("A repeated hover", repeated)
    show("A keystroke in 10,000 lines, to the next actions", keystrokes())
    size = footprint()
    work = "50 open files: {memory_mb:.0f} MB; {idle_cpu_seconds:.2f} s of CPU in 10 s idle"
    row(work.format(**size), "codegloss", 1)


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
                            timed(client.hover, document, at) for _ in range(repeats)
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
            timings["codegloss"].append(timed(type_and_list, typed + 2, cursor))
            parsing = timed(lambda: find_functions(Source.parse(text, "python")))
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
            line, column = find_functions(source)[5].name_node.start_point
            at = {"line": line, "character": column}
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
