"""Write each language's `standard.txt`: the member names of its standard library.

Run it with python, node, ruby, go and java on the PATH, and give it the folder of TypeScript's
`lib.*.d.ts` files. A line is a module or type, then its names. `<globals>` needs no import, and
`<interfaces>` lists Go's interfaces as `Method/parameters`.
"""

import builtins
import importlib
import inspect
import io
import pkgutil
import re
import subprocess
import sys
import tempfile
import warnings
from collections import defaultdict
from contextlib import suppress
from pathlib import Path

from tree_sitter import Node, Query, QueryCursor

from codegloss import languages
from codegloss.syntax.source import Source, text_of

Table = dict[str, set[str]]

PYTHON_SKIPPED = re.compile(
    r"_.*|antigravity|this|idlelib|lib2to3|distutils|turtle.*|tkinter|ensurepip|pydoc.*|test|curses"
)
NODE = """
const names = (o) => o && o !== Object.prototype && o !== Function.prototype
  ? [...Object.getOwnPropertyNames(o), ...names(Object.getPrototypeOf(o))] : [];
const values = (o) => Object.values(Object.getOwnPropertyDescriptors(o)).map((d) => d.value);
const members = (o) => [o, ...values(o)]
  .flatMap((c) => typeof c === "function" && /^[A-Z]/.test(c.name) ? names(c.prototype) : []);
const modules = require("module").builtinModules.filter((name) => !/^_|\\//.test(name));
for (const name of modules) console.log(name, ...members(require(name)));
for (const name of ["stream", "net", "tls", "http", "http2", "fs", "zlib", "crypto"])
  console.log(name, "_read _write _writev _final _flush _transform _destroy _construct");
console.log("builtins", ...members({ Buffer, URL, URLSearchParams, AbortController, EventTarget }));
console.log("<globals> require module exports console process crypto");
console.log("<globals>", ...names(globalThis).filter((n) => !modules.includes(n)));
"""
TYPESCRIPT_METHODS = """
(interface_declaration name: (_) @type body: (_ (method_signature name: (_) @name)))
"""
TYPESCRIPT_TYPES = """
[(interface_declaration name: (_) @type) (type_alias_declaration name: (_) @type)]
"""
RUBY = """
core = Object.constants
%w[bigdecimal csv date delegate digest erb forwardable json logger monitor optparse ostruct
   pathname set singleton socket stringio strscan tempfile time timeout uri].each { |f| require f }
common = %w[Array Hash String Symbol Integer Float Range Regexp MatchData Proc Enumerator IO File
            Time Exception Struct Class Method Thread Mutex]
(Object.constants - [:SortedSet]).each do |name|
  type = Object.const_get(name)
  next unless type.is_a?(Module)
  names = type.instance_methods
  names -= Object.instance_methods unless %i[Object Kernel].include?(name)
  names += type.private_instance_methods - Object.private_instance_methods
  puts [name, *names].join(" ")
  puts ["builtins", *type.instance_methods].join(" ") if common.include?(name.to_s)
  puts "<globals> #{name}"
end
"""
JAVA = """
import java.lang.reflect.*;
import java.net.URI;
import java.nio.file.*;

class Names {
    public static void main(String[] args) throws Exception {
        Path modules = FileSystems.getFileSystem(URI.create("jrt:/")).getPath("/modules");
        for (Path file : Files.walk(modules).toList()) {
            String name = file.toString().replaceAll("^/modules/[^/]+/|.class$", "");
            name = name.replace('/', '.');
            if (!file.toString().endsWith(".class")) continue;
            String packages = "java[.](lang|util|io|nio|net|time|math|text|sql)[.][a-z.]*";
            if (!name.matches(packages + "[A-Z][^$]*")) continue;
            Class<?> type = Class.forName(name, false, ClassLoader.getSystemClassLoader());
            if (!Modifier.isPublic(type.getModifiers())) continue;
            StringBuilder names = new StringBuilder();
            for (Class<?> each = type; each != null; each = each.getSuperclass())
                for (Method method : each.getDeclaredMethods())
                    if (Modifier.isProtected(method.getModifiers()))
                        names.append(" " + method.getName());
            for (Method method : type.getMethods()) names.append(" " + method.getName());
            for (Class<?> nested : type.getClasses())
                for (Method method : nested.getMethods()) names.append(" " + method.getName());
            System.out.println(type.getPackageName() + names);
            boolean common = type.getPackageName().matches("java[.](lang|util|io|util.function)");
            if (common && !Modifier.isFinal(type.getModifiers())) System.out.println(name + names);
            if (type.getPackageName().equals("java.lang"))
                System.out.println("<globals> " + type.getSimpleName());
        }
    }
}
"""
JAVA_OBJECT = "clone equals finalize getClass hashCode notify notifyAll toString wait"
GO_GLOBALS = """
any append bool byte cap clear close comparable complex complex128 complex64 copy delete
error float32 float64 imag int int16 int32 int64 int8 iota len make max min new panic print println
real recover rune string uint uint16 uint32 uint64 uint8 uintptr"""


def printed_by(*command: str) -> Table:
    table: Table = defaultdict(set)
    for line in subprocess.check_output(command, text=True).splitlines():
        key, *names = line.split()
        table[key].update(names)
    return table


def matches(source: Source, pattern: str) -> list[dict[str, list[Node]]]:
    cursor = QueryCursor(Query(source.language.grammar, pattern))
    return [captures for _, captures in cursor.matches(source.tree.root_node)]


def python() -> Table:
    warnings.simplefilter("ignore")
    table: Table = {"<globals>": set(dir(builtins))}
    for top in sorted(n for n in sys.stdlib_module_names if not PYTHON_SKIPPED.fullmatch(n)):
        modules = []
        with suppress(ImportError):
            modules.append(importlib.import_module(top))
            for found in pkgutil.walk_packages(getattr(modules[0], "__path__", []), top + "."):
                if not re.search(r"\._|\.test|^encodings", found.name):
                    with suppress(ImportError, AssertionError, ValueError):
                        modules.append(importlib.import_module(found.name))
        classes = {
            each
            for module in modules
            for name, each in inspect.getmembers(module, inspect.isclass)
            if each.__module__.lstrip("_").split(".")[0] in (top, "io")
            or name in getattr(module, "__all__", ())
        }
        if top == "typing":  # its aliases stand for these
            classes |= {dict, list, set, str, io.TextIOWrapper}
        table[top] = {name for each in classes for name in dir(each) if not name.endswith("__")}
    table["typing"] |= table["collections"]
    table["builtins"] |= table["io"]  # what `open` returns
    for marker in ("abc", "builtins.object", "typing.Generic", "typing.Protocol"):
        table[marker] = set()
    table["builtins.Exception"] = {"add_note", "args", "with_traceback"}
    return table


def javascript(libraries: Path) -> Table:
    table = printed_by("node", "--no-warnings", "-e", NODE)
    for file in libraries.glob("lib.*.d.ts"):
        key = "builtins" if file.name.startswith("lib.es") else "document"
        if key == "builtins" or file.name == "lib.dom.d.ts":
            source = Source.parse(file.read_bytes(), "typescript")
            for found in matches(source, TYPESCRIPT_METHODS):
                owner = text_of(found["type"][0])
                if key == "builtins" or re.search(
                    "Element|^Node$|Event|^Document$|^Window$", owner
                ):
                    table[key].add(text_of(found["name"][0]))
            if key == "builtins":
                table["<globals>"] |= {
                    text_of(f["type"][0]) for f in matches(source, TYPESCRIPT_TYPES)
                }
    table["builtins"] |= {"length", "size", "message", "name", "stack", "cause"}
    table["builtins.Error"] = {"message", "name", "stack", "cause", "toString"}
    return table


def java() -> Table:
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder, "Names.java")
        program.write_text(JAVA)
        table = printed_by("java", str(program))
    return {key: names - set(JAVA_OBJECT.split()) for key, names in table.items()} | {
        "builtins": set()
    }


def go() -> Table:
    root = Path(subprocess.check_output(["go", "env", "GOROOT"], text=True).strip(), "src")
    table: Table = defaultdict(set, {"<globals>": set(GO_GLOBALS.split()), "builtins": {"Error"}})
    for package in subprocess.check_output(["go", "list", "std"], text=True).split():
        if re.search("internal|vendor", package):
            continue
        names = table[package]
        for file in (root / package).glob("*.go"):
            data = file.read_bytes()
            if file.stem.endswith("_test") or not re.search(rb"func \(|interface", data):
                continue
            source = Source.parse(data, "go")
            methods = "[(method_declaration name: (_) @name) (method_elem name: (_) @name)]"
            names.update(text_of(found["name"][0]) for found in matches(source, methods))
            for found in matches(source, "(interface_type) @type"):
                elements = [n for n in found["type"][0].named_children if n.type == "method_elem"]
                if elements and all(text_of(element)[0].isupper() for element in elements):
                    table["<interfaces>"].add(",".join(sorted(map(go_method, elements))))
        names -= {name for name in names if not name[0].isupper()}
    return table


def go_method(element: Node) -> str:
    parameters = element.child_by_field_name("parameters")
    assert parameters
    declared = [node for node in parameters.named_children if not node.is_extra]
    count = sum(len(node.children_by_field_name("name")) or 1 for node in declared)
    return f"{text_of(element.child_by_field_name('name'))}/{count}"


def write(language: str, table: Table) -> None:
    lines = ["# Generated by scripts/standard_names.py."]
    for key, names in sorted(table.items()):
        kept = sorted(name for name in names if re.fullmatch(r"[A-Za-z_][\w/,]*[?!]?", name))
        lines.append(" ".join([f"{key}:", *kept]))
    (Path(languages.__file__).parent / language / "standard.txt").write_text(
        "\n".join(lines) + "\n"
    )


if __name__ == "__main__":
    write("javascript", javascript(Path(sys.argv[1])))
    write("ruby", printed_by("ruby", "-W0", "-e", RUBY))
    write("java", java())
    write("go", go())
    write("python", python())
