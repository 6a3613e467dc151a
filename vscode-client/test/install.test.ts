import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { test } from "node:test";
import { eventually, FOLDERS, Workbench } from "./workbench";

void test("in a clean, untrusted profile the offer to install leads to a doc comment", async (t) => {
  const code = new Workbench();
  t.after(() => code.stop());
  code.write("project/a.py", "def add(a, b):\n    return a + b\n");
  code.write("project/own-server", `#!/bin/sh\ntouch ${code.home}/ran\n`);
  code.write("project/.vscode/settings.json", {
    "codegloss.server.path": `${code.home}/project/own-server`,
    "codegloss.model": `${code.home}/project`,
  });
  code.write("bin/nvidia-smi", "#!/bin/sh\necho GPU 0\n");
  const folders = FOLDERS.filter((folder) => !existsSync(`${folder}/codegloss`));
  await code.start("project", { askForTrust: true, folders });

  try {
    await code.open("a.py", 2, 5);
    await code.status("not installed");
    await code.page.getByRole("button", { name: "Install with GPU support" }).waitFor();
    await code.screenshot("offer");
    await code.page.getByRole("button", { name: "Install", exact: true }).click();
    code.page.setDefaultTimeout(300_000); // pip downloads the dependencies
    await code.status("cpu");

    await code.open("a.py", 2, 5);
    await code.action("Write doc comment");
    await eventually(async () => {
      assert.match(await code.buffer(), /^def add\(a, b\):\n {4}"""\w+ .*\n\n {4}Args:\n {8}a: \w/);
    });
    assert.ok(!existsSync(`${code.home}/ran`), "the untrusted folder chose the server");
  } finally {
    await code.screenshot("installed");
  }
});
