/** Start, stop and restart the language server. */

import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import * as vscode from "vscode";
import { LanguageClient, type Middleware, State } from "vscode-languageclient/node";
import { activationEvents } from "../package.json";
import { Installer } from "./install";
import { findServer } from "./locate";
import { MODEL_STATUS, RENAME, type Target } from "./protocol";
import { rename } from "./rename";
import { Status } from "./status";

const DOCUMENTS = activationEvents.flatMap((event) =>
  ["file", "untitled"].map((scheme) => ({ scheme, language: event.replace("onLanguage:", "") })),
);

const MIDDLEWARE: Middleware = {
  executeCommand: (command, args, next) =>
    command === RENAME
      ? rename(args[0] as Target, () => next(command, args) as Thenable<unknown>)
      : (next(command, args) as unknown),
};

/** The server's whole log is on stderr, which would otherwise all be shown as errors. */
function logLines(input: Readable, log: vscode.LogOutputChannel) {
  createInterface(input).on("line", (line) => {
    log[/^(ERROR|WARNING) /.test(line) ? "error" : "info"](line.replace(/^INFO /, ""));
  });
}

export class Server {
  private client?: LanguageClient;
  private queue = Promise.resolve();
  private readonly status = new Status();
  private readonly installer: Installer;

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly log: vscode.LogOutputChannel,
  ) {
    this.installer = new Installer(context, log);
    context.subscriptions.push(this.status);
  }

  /** Whether the server runs, once the starts and stops under way have finished. */
  async isRunning(): Promise<boolean> {
    await this.queue;
    return this.client?.isRunning() ?? false;
  }

  /** With `offer`, a missing server leads to the offer to install it. */
  restart(offer = false): Promise<void> {
    void this.stop();
    return this.enqueue(() => this.start(offer));
  }

  stop(): Promise<void> {
    return this.enqueue(async () => {
      const client = this.client;
      this.client = undefined;
      // A client that failed to start, or whose server hangs, refuses to stop.
      await client?.dispose().catch(() => undefined);
    });
  }

  async install() {
    if (await this.installer.offer(() => this.stop())) await this.restart();
  }

  /** Starts and stops wait for each other, so that two servers never run at once. */
  private enqueue(step: () => Promise<void>): Promise<void> {
    this.queue = this.queue.then(step).catch((error: unknown) => {
      const reason = error instanceof Error ? error.message : String(error);
      this.log.error(reason);
      this.status.show("failed", "stopped", reason);
      void vscode.window.showErrorMessage(`codegloss did not start: ${reason}`);
    });
    return this.queue;
  }

  private async start(offer: boolean) {
    if (this.client) return;
    const found = await findServer(this.installer.server);
    if (!found) {
      this.log.warn("Found no server in the active Python environment, on PATH or in storage.");
      this.status.show("failed", "not installed", "Click to install", "codegloss.install");
      if (offer) void this.install();
      return;
    }
    this.log.info(`Starting ${found.program}, from ${found.origin}.`);
    this.client = this.createClient(found.program);
    await this.client.start();
  }

  /** The client restarts a crashed server by itself, until five crashes in three minutes. */
  private createClient(command: string): LanguageClient {
    const client = new LanguageClient(
      "codegloss",
      { command, args: ["serve"], options: { cwd: this.context.extensionPath } },
      {
        documentSelector: DOCUMENTS,
        outputChannel: this.log,
        initializationOptions: { commandLinks: true, status: true, verbatimSnippets: true },
        markdown: { isTrusted: { enabledCommands: [RENAME] } },
        middleware: MIDDLEWARE,
        stdioOptions: { stdout: logLines, stderr: logLines },
      },
    );
    client.onDidChangeState(({ newState }) => {
      if (newState === State.Starting) this.status.show("loading", "starting");
      else if (newState === State.Running) this.status.show("ready", "idle");
      else this.status.show("failed", "stopped", "Click to restart", "codegloss.restart");
    });
    client.onNotification(MODEL_STATUS, ({ state, device, detail }) => {
      this.status.show(state, device ?? state, detail);
    });
    return client;
  }
}
