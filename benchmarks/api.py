"""The speed of the Python API, and of the model alone, once it is loaded."""

from pathlib import Path

import codegloss
from benchmarks import inputs
from benchmarks.timing import row, show, timed
from codegloss.model import load_model
from codegloss.names.candidates import name_request
from codegloss.names.suggest import suggest_names
from codegloss.syntax.declarations import find_functions, required_function

FOLDER_FUNCTIONS = 2000


def features(folder: Path) -> None:
    """Each call includes reading its file."""
    load_model()
    for label, path, line, rounds in inputs.cases(folder):
        for call in (codegloss.suggest, codegloss.document, codegloss.check):
            seconds = [
                timed(lambda call, copy: call(codegloss.read(copy)), call, copy)
                for copy in inputs.unseen_copies(path, rounds)
            ]
            show(f"API `{call.__name__}`, {label}", seconds)
        seconds = [timed(_rename, path, line) for _ in range(rounds)]
        show(f"API `rename_function`, {label}", seconds)


def _rename(path: Path, line: int) -> None:
    codegloss.rename_function(codegloss.read(path), line, "fresh_name")


def device(folder: Path) -> None:
    """On a GPU, where PyTorch sees one."""
    model = load_model()
    places = [place.rsplit(":", 1) for place in inputs.scattered(folder, 200)]
    names, comments = [], []
    for path, line in places:
        function = required_function(codegloss.read(path), int(line))
        names.append(timed(suggest_names, [function], model))
        bare, bare_line = inputs.without_docstring(function)
        comments.append(timed(codegloss.document, bare, bare_line))
    warm = len(places) // 2  # the first half records the CUDA graphs
    show(f"One name, on {model.device}", names[warm:])
    show(f"One comment, on {model.device}", comments[warm:])

    sources = (codegloss.read(path) for path, _ in places)
    functions = [function for source in sources for function in find_functions(source)]
    requests = [name_request(function) for function in functions[:FOLDER_FUNCTIONS]]
    engine = model._engine
    featurised = [engine._input(request) for request in requests]
    engine._search(requests[:256], featurised[:256])
    rate = len(requests) / timed(engine._search, requests, featurised)
    row(f"{rate:,.0f} names a second from featurised input, on {model.device}", "codegloss", 1)
