/** Install the wheel that the extension carries into a virtual environment in its storage. */

import { execFile } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import * as path from "node:path";
import { promisify } from "node:util";
import * as vscode from "vscode";
import { inEnvironment, onPath, pythonEnvironments } from "./locate";

const PYTHONS = ["python3.13", "python3.12", "python3.11", "python3", "python", "py"];
const CHECK_PYTHON = "import sys, ensurepip; sys.exit(sys.version_info < (3, 11))";
const INSTALL = "Install";
const INSTALL_FOR_GPU = "Install with GPU support";

export class Installer {
  private readonly storage: string;
  private readonly environment: string;
  /** Names the installed wheel. Written last, so that a broken-off install does not count. */
  private readonly receipt: string;
  private readonly wheel: string;
  private running?: Thenable<void>;

  constructor(
    context: vscode.ExtensionContext,
    private readonly log: vscode.LogOutputChannel,
  ) {
    this.storage = context.globalStorageUri.fsPath;
    this.environment = path.join(this.storage, "server");
    this.receipt = path.join(this.environment, "codegloss-wheel.txt");
    const bundle = context.asAbsolutePath("dist");
    this.wheel = path.join(bundle, readdirSync(bundle).find((name) => name.endsWith(".whl")) ?? "");
  }

  /** The installed server, unless it came with another release of the extension. */
  get server(): string | undefined {
    const current =
      existsSync(this.receipt) && readFileSync(this.receipt, "utf8") === path.basename(this.wheel);
    return current ? inEnvironment(this.environment, "codegloss") : undefined;
  }

  /** Ask first. `before` runs once the user has agreed. Tells whether an install was tried. */
  async offer(before: () => Promise<void>): Promise<boolean> {
    const gpu = await this.hasGpu();
    const choice = await vscode.window.showInformationMessage(
      "codegloss needs its server. Install it into the extension's storage? pip will download " +
        `its dependencies${gpu ? " (several GB with GPU support)" : ""}. To use a copy of your ` +
        "own, put it on PATH or set codegloss.server.path.",
      ...(gpu ? [INSTALL, INSTALL_FOR_GPU] : [INSTALL]),
    );
    if (!choice) return false;
    await before();
    this.running ??= vscode.window.withProgress(
      {
        location: vscode.ProgressLocation.Notification,
        title: "Installing the codegloss server",
        cancellable: true,
      },
      (_progress, token) => this.install(choice === INSTALL_FOR_GPU ? "[gpu]" : "", token),
    );
    await this.running;
    this.running = undefined;
    return true;
  }

  private async install(extra: string, token: vscode.CancellationToken) {
    const abort = new AbortController();
    token.onCancellationRequested(() => {
      abort.abort();
    });
    try {
      const python = await this.findPython();
      await this.run(python, ["-I", "-m", "venv", "--clear", this.environment], abort.signal);
      const pip = ["-I", "-m", "pip", "install", "--no-input", this.wheel + extra];
      await this.run(inEnvironment(this.environment, "python"), pip, abort.signal);
      writeFileSync(this.receipt, path.basename(this.wheel));
    } catch (error) {
      if (abort.signal.aborted) return;
      const reason = (error as Error).message.trim().split("\n").at(-1) ?? "";
      this.log.show(true);
      void vscode.window.showErrorMessage(`codegloss was not installed: ${reason}`);
    }
  }

  private async findPython(): Promise<string> {
    const active = (await pythonEnvironments())?.getActiveEnvironmentPath().path;
    for (const python of [...PYTHONS.map(onPath), active]) {
      if (await this.succeeds(python, ["-I", "-c", CHECK_PYTHON])) return python as string;
    }
    throw new Error("it needs Python 3.11 or later, with venv and pip, on PATH.");
  }

  private async hasGpu(): Promise<boolean> {
    const appleSilicon = process.platform === "darwin" && process.arch === "arm64";
    return appleSilicon || this.succeeds(onPath("nvidia-smi"), ["--list-gpus"]);
  }

  private async succeeds(program: string | undefined, args: string[]): Promise<boolean> {
    if (!program || !path.isAbsolute(program)) return false;
    return this.run(program, args).then(
      () => true,
      () => false,
    );
  }

  private async run(program: string, args: string[], signal?: AbortSignal) {
    this.log.info([program, ...args].join(" "));
    mkdirSync(this.storage, { recursive: true });
    const options = { cwd: this.storage, signal, maxBuffer: 1 << 26 };
    const running = promisify(execFile)(program, args, options);
    for (const stream of [running.child.stdout, running.child.stderr]) {
      stream?.on("data", (text: string) => {
        this.log.info(text.trimEnd());
      });
    }
    await running;
  }
}
