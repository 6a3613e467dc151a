/** Real VS Code for a test: code-server with a clean profile and our .vsix, in headless Chromium. */

import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import * as path from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { type Browser, chromium, type Page } from "playwright-core";

const TOOLS = path.resolve("../.tools/editors");
const NODE = path.join(TOOLS, "bin/node");
const CODE_SERVER = path.join(TOOLS, "share/code-server/out/node/entry.js");
const PATIENCE_MS = 60_000;
const QUIET = {
  "workbench.startupEditor": "none",
  "workbench.colorTheme": "Default Dark Modern",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "chat.disableAIFeatures": true,
  "editor.minimap.enabled": false,
  "editor.fontSize": 15,
  "extensions.ignoreRecommendations": true,
  "files.autoSave": "off",
  "git.enabled": false,
  "security.workspace.trust.startupPrompt": "never",
  "typescript.disableAutomaticTypeAcquisition": true,
};

export const FOLDERS = (process.env.PATH ?? "").split(path.delimiter);

export function which(name: string, folders = FOLDERS): string {
  const found = folders.map((folder) => path.resolve(folder, name)).find(fs.existsSync);
  if (!found) throw new Error(`${name} is missing; run tests/editors/install-tools`);
  return found;
}

/** Retry a check until it stops throwing. */
export async function eventually(check: () => unknown) {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    try {
      await check();
      return;
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
    await sleep(100);
  }
}

export class Workbench {
  readonly home = fs.realpathSync(fs.mkdtempSync(path.join(tmpdir(), "codegloss-")));
  page!: Page;
  private browser?: Browser;
  private server?: ChildProcess;

  /** Write a file under `home`. Programs in `bin/` come first on the editor's PATH. */
  write(name: string, content: string | object) {
    const file = path.join(this.home, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    const text = typeof content === "string" ? content : JSON.stringify(content);
    fs.writeFileSync(file, text, { mode: text.startsWith("#!") ? 0o755 : 0o644 });
  }

  read(name: string): string {
    return fs.readFileSync(path.join(this.home, name), "utf8");
  }

  /** Open a folder or a .code-workspace file under `home`. */
  async start(workspace: string, { askForTrust = false, folders = FOLDERS } = {}) {
    this.write("profile/User/settings.json", QUIET);
    const env = {
      ...process.env,
      PATH: [path.join(this.home, "bin"), ...folders].join(path.delimiter),
      XDG_DATA_HOME: path.join(this.home, "data"),
      EXTENSIONS_GALLERY: "{}",
      VSCODE_CLI: "1", // or PATH is taken from a login shell
    };
    const profile = [
      CODE_SERVER,
      `--config=${this.home}/code-server.yaml`,
      `--user-data-dir=${this.home}/profile`,
      `--extensions-dir=${this.home}/extensions`,
    ];
    execFileSync(which(NODE), [...profile, "--install-extension", path.resolve("codegloss.vsix")], {
      env,
    });
    const flags = ["--auth=none", "--bind-addr=127.0.0.1:0", "--disable-proxy"];
    flags.push("--disable-telemetry", "--disable-update-check");
    if (!askForTrust) flags.push("--disable-workspace-trust");
    const server = spawn(NODE, [...profile, ...flags], { env, detached: true, stdio: "pipe" });
    this.server = server;
    server.stderr.resume();
    let address;
    for await (const line of createInterface(server.stdout)) {
      if ((address = /http:\/\/127\.0\.0\.1:\d+/.exec(line)?.[0])) break;
    }
    if (!address) throw new Error("code-server did not start");
    server.stdout.resume();

    this.browser = await chromium.launch({
      executablePath: which("chromium"),
      args: ["--disable-gpu", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
    });
    this.page = await this.browser.newPage({ viewport: { width: 1000, height: 560 } });
    this.page.setDefaultTimeout(PATIENCE_MS);
    const kind = workspace.endsWith(".code-workspace") ? "workspace" : "folder";
    await this.page.goto(`${address}/?${kind}=${encodeURIComponent(`${this.home}/${workspace}`)}`);
    await this.page.locator(".explorer-item").first().waitFor();
  }

  async stop() {
    await this.browser?.close();
    if (this.server?.pid && this.server.exitCode === null) {
      process.kill(-this.server.pid, "SIGKILL");
      await once(this.server, "exit");
    }
    fs.rmSync(this.home, { recursive: true, force: true, maxRetries: 5 });
  }

  /** Open a file by name, with the cursor at a 1-based line and column. */
  async open(name: string, line = 1, column = 1) {
    await this.page.keyboard.press("Control+P");
    await this.choose(`${name}:${String(line)}:${String(column)}`, name);
    await this.page.locator(`.monaco-editor.focused[data-uri$="/${name}"]`).waitFor();
  }

  async command(title: string) {
    await this.page.keyboard.press("F1");
    await this.choose(`>${title}`, title);
  }

  /** Type in the quick input and click the first row with this label. */
  async choose(typed: string, label: string | RegExp = typed) {
    await this.page.locator(".quick-input-box input").fill(typed);
    await this.page
      .locator(".quick-input-list .monaco-list-row", { hasText: label })
      .first()
      .click();
  }

  /** Apply the first code action with this title, and give the whole title. */
  async action(title: string): Promise<string> {
    const row = this.page.locator(".action-widget .monaco-list-row", { hasText: title }).first();
    await eventually(async () => {
      await this.page.keyboard.press("Escape");
      await this.page.keyboard.press("Control+.");
      await row.waitFor({ timeout: 5000 });
    });
    const whole = await row.locator(".title").innerText();
    const box = await row.boundingBox();
    // The list ignores the mouse until it moves.
    await this.page.mouse.move((box?.x ?? 0) + 20, (box?.y ?? 0) + 5, { steps: 2 });
    await row.click();
    return whole;
  }

  /** The text on screen in the active editor. */
  buffer(): Promise<string> {
    return this.page.locator(".editor-instance .view-lines").evaluate((view) =>
      [...view.querySelectorAll<HTMLElement>(".view-line")]
        .sort((a, b) => a.offsetTop - b.offsetTop)
        .map((line) => line.textContent.replaceAll("\u00a0", " "))
        .join("\n"),
    );
  }

  async status(text: string) {
    await this.page.locator(".statusbar-item", { hasText: `codegloss: ${text}` }).waitFor();
  }

  async screenshot(name: string) {
    await this.page.screenshot({ path: `screenshots/${name.replace(/\W+/g, "-")}.png` });
  }
}
