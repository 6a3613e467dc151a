import assert from "node:assert/strict";
import { after, afterEach, before, test } from "node:test";
import { eventually, FOLDERS, which, Workbench } from "./workbench";

const LOADER = `import json


def thing(path):
    with open(path) as file:
        return json.load(file)


def save_json(target, data):
    with open(target, "w") as file:
        json.dump(data, file)
`;
const CHECKS = `export function thing(value: unknown): boolean {
  return typeof value === "string";
}
export function isNumber(value: unknown): boolean {
  return typeof value === "number";
}
`;
const BOX = `class Box {
    COMMENT
    int area(int w, int h) { return w * h; }
}
`;
const code = new Workbench();

before(async () => {
  const server = which("codegloss", ["../.venv/bin", ...FOLDERS]);
  code.write("bin/codegloss", `#!/bin/sh\necho $$ > ${code.home}/pid\nexec "${server}" "$@"\n`);
  code.write("two.code-workspace", { folders: [{ path: "one" }, { path: "two" }] });
  code.write("one/loader.py", LOADER);
  code.write("one/main.py", 'from loader import thing\n\nprint(thing("a.json"))\n');
  code.write("one/typed.py", "def add(a, b):\n    return a + b\n");
  for (const pace of ["quick", "slow"]) {
    code.write(`one/${pace}.py`, "");
    code.write(`one/${pace}.java`, BOX.replace("COMMENT", ""));
  }
  code.write("one/listed.java", BOX.replace("COMMENT", ""));
  // Our rename leaves this call in doubt, so only TypeScript's own can carry it out.
  code.write("one/text.ts", `${CHECKS}eval("thing");\n`);
  code.write("two/area.py", "def area(width, height):\n    return width * height\n");
  code.write("two/picked.py", LOADER);
  code.write("two/.vscode/settings.json", { "codegloss.style": ["numpy"] });
  await code.start("two.code-workspace");
});
afterEach((t) => code.screenshot(t.name));
after(() => code.stop());

const shows = (pattern: RegExp) =>
  eventually(async () => {
    assert.match(await code.buffer(), pattern);
  });

const GHOST = ".editor-instance .ghost-text-decoration, .editor-instance .ghost-text";
const offered = () => code.page.locator(GHOST).first().waitFor();

async function hoverLink() {
  await code.command("Show or Focus Hover");
  const link = code.page.locator(".monaco-hover:visible", { hasText: "codegloss" }).locator("a");
  await link.first().waitFor();
  return link.first();
}

void test("a name in the hover renames across files on a click", async () => {
  await code.open("loader.py", 4, 7);
  await code.status("cpu");
  const link = await hoverLink();
  const name = await link.innerText();
  assert.match(name, /json|load|read/);
  await code.screenshot("hover");
  await link.click();
  await shows(new RegExp(`def ${name}\\(path\\)`));
  await code.open("main.py");
  await shows(new RegExp(`import ${name}\n\nprint\\(${name}\\(`));
});

void test("an action writes a doc comment", async () => {
  await code.open("loader.py", 5, 9);
  await code.action("Write doc comment");
  await shows(/\(path\):\n {4}"""\w[^"]*Reads? the file at `path`[^"]*"""\n {4}with open/);
  await shows(/\n\n {4}Args:\n {8}path: \w/);
  await code.screenshot("written");
});

void test("a rename action goes through the language's own provider", async () => {
  await code.open("text.ts", 1, 19);
  await code.command("Show or Focus Hover");
  await code.page.locator(".monaco-hover:visible", { hasText: "function thing" }).waitFor();
  const name = (await code.action("Rename to")).replace("Rename to ", "");
  await shows(new RegExp(`^export function ${name}\\(value[^]*eval\\("thing"\\)`));
});

void test("the picker applies a name", async () => {
  await code.open("picked.py", 5, 9);
  await code.command("codegloss: Suggest Names");
  await code.page.getByPlaceholder("Rename to").waitFor();
  await code.screenshot("picker");
  await code.choose("", "%");
  await shows(/def (?!thing)\w+\(path\)/);
});

void test("typed quotes offer a comment, which Tab takes with its tab stops", async () => {
  await code.open("typed.py", 1, 15);
  await code.page.keyboard.type('\n"""', { delay: 50 });
  await offered();
  await code.screenshot("grey text");
  await code.page.keyboard.press("Tab");
  await code.page.locator(GHOST).first().waitFor({ state: "detached" });
  await shows(/Args:/);
  // The summary is a fact of the code, so the stops are on the two entries that say nothing.
  await code.page.keyboard.type("One.");
  await code.page.keyboard.press("Tab");
  await code.page.keyboard.type("Two.");
  await shows(
    /^def add\(a, b\):\n {4}"""Return `a \+ b`.\n\n {4}Args:\n {8}a: One.\n {8}b: Two.\n[^"]*\n {4}"""\n {4}ret/,
  );
});

for (const pace of ["quick", "slow"]) {
  // The slow typist waits until the offer is on the screen, and then presses Enter.
  const typeOwn = async (opening: string, rest: string) => {
    await code.page.keyboard.type(opening, { delay: 20 });
    if (pace === "slow") await offered();
    await code.page.keyboard.type(rest, { delay: 20 });
  };
  const holds = (text: string) =>
    eventually(async () => {
      assert.equal((await code.buffer()).replace(/ +$/gm, ""), text);
    });

  void test(`a ${pace} typist gets just the docstring that was typed`, async () => {
    await code.open(`${pace}.py`);
    await typeOwn('def area(w, h):\n"""', '\nArea of a box.\n"""');
    await holds('def area(w, h):\n    """\n    Area of a box.\n    """');
  });

  void test(`a ${pace} typist gets just the Javadoc that was typed`, async () => {
    await code.open(`${pace}.java`, 2, 5);
    await typeOwn("/**", "\nArea of a box.\n@param w its width.\n@param h its height.");
    const lines = ["/**", " * Area of a box.", " * @param w its width.", " * @param h its height."];
    await holds(BOX.replace("COMMENT", [...lines, " */"].join("\n    ")));
  });
}

void test("asking for completions lists the comment too", async () => {
  await code.open("listed.java", 2, 5);
  await code.page.keyboard.type("/**", { delay: 20 });
  await offered();
  await code.page.keyboard.press("Control+Space");
  await code.page.locator(".suggest-widget .monaco-list-row", { hasText: "codegloss" }).waitFor();
  await code.page.keyboard.press("Enter");
  await shows(
    /^class Box {\n {4}\/\*\*\n {5}\* \w[^]*\n {5}\* @param w [^]*\n {5}\*\/\n {4}int area/,
  );
});

void test("each folder has its own settings, and they apply at once", async () => {
  await code.open("area.py", 2, 9);
  await code.command("codegloss: Write or Update Doc Comment");
  await shows(/Parameters\n {4}-+\n/);
  const server = code.read("pid");
  code.write("two/.vscode/settings.json", {
    "codegloss.style": ["sphinx"],
    "codegloss.entries": "all",
  });
  await eventually(async () => {
    await code.command("File: Revert File");
    await shows(/:\n {4}return/);
    await code.command("codegloss: Document This File");
    await shows(/"""/);
    assert.match(await code.buffer(), /:param width:/);
  });
  assert.equal(code.read("pid"), server);
});

void test("a crashed server comes back, and serves an untitled document", async () => {
  const crashed = code.read("pid");
  process.kill(Number(crashed), "SIGKILL");
  await eventually(() => {
    assert.notEqual(code.read("pid"), crashed);
  });
  await code.status("cpu");
  await code.command("File: New Untitled Text File");
  await code.command("Change Language Mode");
  await code.choose("Ruby");
  await code.page.keyboard.insertText("def double(number) = number * 2");
  await code.action("Write doc comment");
  await shows(/^# \w+ .*\n[^]*# @param number[^]*\ndef double/);
});
