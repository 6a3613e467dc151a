"""Small random methods in Python and JavaScript, and what they do with every input."""

import json
import subprocess
from itertools import chain, product
from typing import NamedTuple

INPUTS = [
    dict(zip(("a", "b", "limit", "force", "items", "size"), values, strict=True))
    for values in product([-1, 0, 2], [0, 2], [None, 5], [False, True], [[], [1], [0, 2]], [0, 3])
]
PARAMETERS = ["a", "b", "limit", "force", "items"]


class Syntax(NamedTuple):
    head: str
    block: str
    close: str
    spellings: dict[str, str]


SYNTAXES = {
    "python": Syntax(
        "class Box:\n def {}(self, a, b, limit=None, force=False, items=()):", "{} {}:", "", {}
    ),
    "javascript": Syntax(
        "class Box {{\n {}(a, b, limit = null, force = false, items = []) {{",
        "{} ({}) {{",
        "}",
        {
            "self.": "this.",
            " is not None": " !== null",
            " is None": " === null",
            "None": "null",
            "True": "true",
            "False": "false",
            " == ": " === ",
            " and ": " && ",
            " or ": " || ",
            "not ": "!",
            "raise Stop": "throw new Stop",
            "len(items)": "items.length",
            "append": "push",
            "kept = 1": "let kept = 1",
        },
    ),
}
TESTS = [
    *("a < 0", "a == 0", "a > b", "b == 2", "a >= 1", "b <= 0", "a == b", "kept > 1"),
    *(
        "limit is None",
        "limit is not None",
        "force",
        "not force",
        "len(items) == 0",
        "self.size > 0",
    ),
]
STEPS = [
    *("self.size = 7", "self.size = a", "self.size += 1", "self.log.append(b)"),
    *("a = b", "b += 1", "kept = a", "kept = self.size"),
]
RESULTS = {
    "pick": ["None", "0", "7", "a", "b", "kept", "self.size"],
    "is_fine": ["True", "False", "a > b", "b == 0"],
    "change": [""],
}


def program(rng, language):
    syntax, name = SYNTAXES[language], rng.choice(list(RESULTS))

    def test(in_loop):
        if in_loop and rng.random() < 0.7:
            return rng.choice(["item > 0", "item == b"])
        tests = rng.sample(TESTS, rng.choice([1, 1, 1, 2]))
        return rng.choice([" and ", " or "]).join(tests)

    def nested(head, depth, in_loop, lines=None):
        return [head, *(" " + line for line in lines or block(depth + 1, in_loop)), syntax.close]

    def block(depth, in_loop):
        lines = []
        for _ in range(rng.randint(1, 2) + (not depth)):
            roll = rng.random() * (1 if depth < 2 else 0.3)
            if roll < 0.3 and (depth < 1 or rng.random() < 0.5):
                lines.append(rng.choice(STEPS))
            elif roll < 0.36 and not depth:
                lines += nested(syntax.block.format("if", "limit is None"), 0, 0, ["limit = 9"])
            elif roll < 0.46 and not in_loop:
                over = "item in items" if language == "python" else "const item of items"
                lines += nested(syntax.block.format("for", over), 0, True)
            elif depth < 2 and (not depth or roll > 0.75 or in_loop):
                lines += nested(syntax.block.format("if", test(in_loop)), depth, in_loop)
                if rng.random() < 0.25:
                    lines += nested("else:" if language == "python" else "else {", depth, in_loop)
        if (depth and rng.random() < 0.7) or not lines:
            jumps = ["break", "continue", "return item" if name == "pick" else "break"] * in_loop
            returns = [f"return {rng.choice(RESULTS[name])}"] * 3
            lines.append(rng.choice([*returns, "raise Stop()", *jumps]))
        return lines

    body = ["kept = 1", *block(0, False), f"return {rng.choice(RESULTS[name])}"]
    text = "\n".join("  " + line for line in body if line.strip())
    for ours, theirs in syntax.spellings.items():
        text = text.replace(ours, theirs)
    if syntax.close:
        text = "\n".join(line + ";" * (line[-1] not in "{}") for line in text.splitlines())
    return name, f"{syntax.head.format(name)}\n{text}\n{syntax.close * 2}\n"


class Stop(Exception):
    pass


def _in_python(name, text, inputs):
    scope = {"Stop": Stop}
    exec(text, scope)
    for given in inputs:
        box, result, raised = scope["Box"](), None, False
        box.size, box.log = given["size"], []
        try:
            result = getattr(box, name)(*(given[key] for key in PARAMETERS))
        except Stop:
            raised = True
        yield {"result": result, "raised": raised, "size": box.size, "log": box.log}


_IN_NODE = """
class Stop extends Error {}
const [programs, inputs] = JSON.parse(require("fs").readFileSync(0, "utf8"));
console.log(JSON.stringify(programs.map(([name, text]) => {
  const Box = eval(`(${text})`);
  return inputs.map(({ a, b, limit, force, items, size }) => {
    const box = Object.assign(new Box(), { size, log: [] });
    let result = null, raised = false;
    try {
      result = box[name](a, b, limit, force, items) ?? null;
    } catch (error) {
      if (!(raised = error instanceof Stop)) throw error;
    }
    return { result, raised, size: box.size, log: box.log };
  });
})));
"""


def outcomes(programs, language, inputs):
    """For each program, what each input comes to. One that returns nothing logs its end."""
    end = 'self.log.append("end")' if language == "python" else 'this.log.push("end")'
    programs = [
        (name, end.join(text.rsplit("return", 1)) if name == "change" else text)
        for name, text in programs
    ]
    if language == "python":
        return _with_ends([list(_in_python(name, text, inputs)) for name, text in programs])
    given = json.dumps([programs, inputs])
    done = subprocess.run(["node", "-e", _IN_NODE], input=given, capture_output=True, text=True)
    assert not done.stderr
    return _with_ends(json.loads(done.stdout))


def _with_ends(results):
    for outcome in chain(*results):
        outcome["ended"] = "end" in outcome["log"]
        outcome["log"] = [one for one in outcome["log"] if one != "end"]
    return results
