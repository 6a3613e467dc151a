"""Run `codegloss doc --write` on real packages, and look for harm and for faults of form.

    python benchmarks/doc_comments.py PACKAGES --work DIR --node-modules DIR

PACKAGES holds LANGUAGE/PACKAGE folders, which are copied into the work folder. The `rewrite` task
strips every function's comment, writes new ones and runs each ecosystem's checker on them: ruff,
gofmt, javac and yard from PATH, and from the node modules eslint, eslint-plugin-jsdoc,
eslint-plugin-tsdoc, @typescript-eslint/parser and typescript. The `update` task writes to the
packages as they are, and lists each line of a comment that is no longer there.
"""

import argparse
import ast
import json
import re
import shlex
import shutil
import subprocess
import time
import warnings
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from codegloss.comments.place import slot_of
from codegloss.errors import SourceError
from codegloss.syntax.declarations import find_functions
from codegloss.syntax.source import Edit, Source
from codegloss.workspace.files import SourceFile
from codegloss.workspace.project import Project

Fault = tuple[Path, int, str]  # file, line, rule

# Off: rules that ask for comments on other things, and those that pick one mood or first line.
RUFF = ["--isolated", "--preview", "--select", "D,DOC", "--ignore", "D1,D212,D213,D401"]
ESLINT = """
const jsdoc = require("eslint-plugin-jsdoc"), tsdoc = require("eslint-plugin-tsdoc");
const off = ["require-jsdoc", "require-param-type", "require-returns-type", "no-undefined-types",
  "tag-lines", "no-defaults"].map((rule) => ["jsdoc/" + rule, "off"]);
const rules = (set) => ({ ...jsdoc.configs[set].rules, ...Object.fromEntries(off) });
module.exports = [
  { settings: { jsdoc: { tagNamePreference: { returns: "RETURNS" } } } },
  { files: ["**/*.{js,cjs,mjs}"], plugins: { jsdoc }, rules: rules("flat/recommended") },
  { files: ["**/*.ts"], plugins: { jsdoc, tsdoc },
    languageOptions: { parser: require("@typescript-eslint/parser") },
    rules: { ...rules("flat/recommended-typescript"), "tsdoc/syntax": "TSDOC",
      "jsdoc/check-tag-names": "off", "jsdoc/require-yields": "off", "jsdoc/valid-types": "off",
      "jsdoc/require-param": ["warn", { checkDestructured: false }],
      "jsdoc/check-param-names": ["warn", { checkDestructured: false }] } },
];
"""


def output_of(*command: object, cwd: Path) -> str:
    done = subprocess.run([*map(str, command)], cwd=cwd, capture_output=True, check=False)
    return (done.stdout + done.stderr).decode(errors="replace")


def ruff_faults(package: Path, files: list[Path], _: Path) -> Iterator[Fault]:
    for path in files:
        text = path.read_bytes()
        style = "numpy" if re.search(rb"\n +(Parameters|Returns)\n +---", text) else "google"
        sphinx = re.search(rb"\n +:(param|returns?|raises)\b", text)
        # Ruff cannot read Sphinx fields, so only the general rules apply to them.
        rules = [*RUFF, "--ignore", "DOC"] if sphinx else RUFF
        setting = f"lint.pydocstyle.convention='{'pep257' if sphinx else style}'"
        command = ["ruff", "check", *rules, "--config", setting, "--output-format", "concise"]
        found = re.findall(r":(\d+):\d+: ([\w-]+)", output_of(*command, path, cwd=package))
        yield from ((path, int(line), rule) for line, rule in found)


def eslint_faults(package: Path, files: list[Path], node_modules: Path) -> Iterator[Fault]:
    config = node_modules.parent / "codegloss-eslint.config.cjs"
    eslint = [node_modules / ".bin/eslint", "-c", config, "--no-inline-config", "-f", "json"]
    by_habits = defaultdict(list)
    for path in files:
        text = path.read_bytes()
        is_jsdoc = re.search(rb"@param [\w$.\[\]]+ [A-Z]|@throws \{\w|@yields|@template", text)
        by_habits["return" if b"@return " in text else "returns", bool(is_jsdoc)].append(path)
    for (tag, is_jsdoc), paths in by_habits.items():
        rule = "off" if is_jsdoc else "warn"
        config.write_text(ESLINT.replace("RETURNS", tag).replace("TSDOC", rule))
        report, _ = json.JSONDecoder().raw_decode(output_of(*eslint, *paths, cwd=package))
        for file in report:
            for message in file["messages"]:
                yield Path(file["filePath"]), message.get("line", 0), str(message["ruleId"])


def gofmt_faults(package: Path, files: list[Path], _: Path) -> Iterator[Fault]:
    for path in files:
        kept = Counter(output_of("gofmt", path, cwd=package).split("\n"))
        for number, line in enumerate(path.read_text().split("\n"), 1):
            if not kept[line]:
                yield path, number, "gofmt"


def javac_faults(package: Path, files: list[Path], _: Path) -> Iterator[Fault]:
    limits = ["-Xmaxerrs", "99999", "-Xmaxwarns", "99999", "-XDshould-stop.ifError=FLOW"]
    sources = [path for path in package.rglob("*.java") if path.name != "module-info.java"]
    command = ["javac", "-Xdoclint:all", "-proc:none", *limits, "-d", package / ".classes"]
    said = output_of(*command, *sources, cwd=package)
    for path, line, message in re.findall(r"(?m)^(/.*\.java):(\d+): \w+: (.*)", said):
        if re.match(r"no (?!comment|suitable)|.*(@|HTML|tag|reference|exception not)", message):
            yield Path(path), int(line), " ".join(message.split()[:3])


def yard_faults(package: Path, files: list[Path], _: Path) -> Iterator[Fault]:
    said = output_of(
        "yard", "doc", "--no-output", "--no-save", "--no-yardopts", "--private", *files, cwd=package
    )
    pattern = r"\[warn\]: ((?:@|Unknown tag|Invalid).*?)\s+in file `(.*?)' near line (\d+)"
    for message, path, line in re.findall(pattern, said):
        yield package / path, int(line), message.partition(":")[0]


CHECKERS = {
    "python": ruff_faults,
    "javascript": eslint_faults,
    "typescript": eslint_faults,
    "go": gofmt_faults,
    "java": javac_faults,
    "ruby": yard_faults,
}


def read_all(package: Path) -> dict[Path, SourceFile]:
    files = {}
    for path in Project.of(package, package).files():
        try:
            files[path] = SourceFile.read(path)
        except SourceError as error:
            print("unread:", error)
    return files


def stripped(file: SourceFile) -> bytes:
    """The file without its functions' doc comments."""
    data, edits = file.source.data, set()
    for function in find_functions(file.source):
        if (place := slot_of(function)).comment:
            body = function.body
            alone = function.docstring and body and body.named_child_count == 1
            gap = 0 if alone else len(re.match(rb"\s*", data[place.end : place.end + 999])[0])
            edits.add(Edit(place.start, place.end + gap, "pass" if alone else ""))
    return file.bytes_after(edits)


def code_of(source: Source) -> object:
    """What must not change: by Python's own parser, else every token that is not a comment."""
    if source.language.name == "python":
        tree = ast.parse(source.data)
        for node in ast.walk(tree):
            is_function = isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)
            if is_function and ast.get_docstring(node) is not None:
                del node.body[0]
        return ast.dump(tree)
    tokens, pending = [], [source.tree.root_node]
    while pending:
        if not (node := pending.pop()).type.endswith("comment"):
            tokens.append(node.type if node.child_count else node.text)
            pending += node.children
    return tokens


def documented_lines(source: Source) -> tuple[int, set[int]]:
    """How many functions have a comment, and the lines of those comments and their names."""
    count, lines = 0, set()
    for function in find_functions(source):
        if (place := slot_of(function)).comment:
            first = source.data.count(b"\n", 0, place.start) + 1
            last = first + source.data.count(b"\n", place.start, place.end)
            count += 1
            lines |= {*range(first, last + 1), function.line}
    return count, lines


def write(command: str, package: Path, counts: Counter[str]) -> tuple[dict, dict]:
    """Write twice, counting harm. Gives the files before, and those that changed."""
    run = [*shlex.split(command), "doc", ".", "--root", ".", "--entries", "all"]
    before, began = read_all(package), time.perf_counter()
    print(package.name, output_of(*run, "--write", cwd=package).strip(), flush=True)
    counts["seconds"] += round(time.perf_counter() - began)
    after = {p: file for p, file in read_all(package).items() if file.saved != before[p].saved}
    counts["files changed"] += len(after)
    counts["code changed"] += sum(
        code_of(after[p].source) != code_of(before[p].source) for p in after
    )
    counts["changed again"] += output_of(*run, cwd=package).count("\n+++ b/")
    return before, after


def rewrite(package: Path, args: argparse.Namespace, counts: Counter[str]) -> None:
    for path, file in read_all(package).items():
        while (bare := stripped(file)) != file.saved:  # a second comment may stand above the first
            path.write_bytes(bare)
            file = SourceFile.read(path)
    _, after = write(args.command, package, counts)
    written = {path: documented_lines(file.source) for path, file in after.items()}
    counts["comments"] += sum(count for count, _ in written.values())
    own = [p for p, file in after.items() if file.source.language.name == package.parent.name]
    checker = CHECKERS[package.parent.name]
    for path, line, rule in checker(package, own, args.node_modules.resolve()) if own else ():
        if path in written and line in written[path][1]:
            counts[f"fault {rule}"] += 1
            print(f"fault: {path}:{line}: {rule}")


def update(package: Path, args: argparse.Namespace, counts: Counter[str]) -> None:
    before, after = write(args.command, package, counts)
    for path, file in after.items():
        for line in Counter(before[path].saved.split(b"\n")) - Counter(file.saved.split(b"\n")):
            # Its words may all remain, on a line with another name or without the closer.
            words = re.sub(rb"^.*?(@param|:param|:arg|:type)\b.*?\w+\]?[: ]|\W+$|^\W+", b"", line)
            if words not in file.saved:
                counts["lines gone"] += 1
                print(f"gone: {path}: {line.decode(errors='replace').strip()}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("packages", type=Path)
    parser.add_argument("--work", type=Path, required=True, help="a folder for the copies")
    parser.add_argument("--node-modules", type=Path, default=Path("node_modules"))
    parser.add_argument("--command", default="codegloss")
    parser.add_argument("--tasks", default="rewrite,update")
    parser.add_argument("--languages", default=",".join(CHECKERS))
    args = parser.parse_args()
    warnings.simplefilter("ignore")
    for task in args.tasks.split(","):
        for language in args.languages.split(","):
            counts: Counter[str] = Counter()
            for package in sorted((args.packages / language).iterdir()):
                copy = (args.work / task / language / package.name).resolve()
                shutil.rmtree(copy, ignore_errors=True)
                shutil.copytree(package, copy, symlinks=True, copy_function=shutil.copyfile)
                {"rewrite": rewrite, "update": update}[task](copy, args, counts)
            print("TOTAL", task, language, json.dumps(counts), flush=True)


if __name__ == "__main__":
    main()
