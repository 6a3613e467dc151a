/** Tie the server to VS Code's commands and events. */

import * as vscode from "vscode";
import { pythonEnvironments } from "./locate";
import { DOCUMENT_FILE, DOCUMENT_FUNCTION, type Target } from "./protocol";
import { pickName } from "./rename";
import { Server } from "./server";

let running: Server | undefined;

export async function activate(context: vscode.ExtensionContext) {
  const log = vscode.window.createOutputChannel("codegloss", { log: true });
  const server = (running = new Server(context, log));
  const restart = () => server.restart();

  const atCursor = (act: (target: Target) => Thenable<unknown>) => async () => {
    if (!(await server.isRunning())) await server.restart(true);
    const editor = vscode.window.activeTextEditor;
    if (!editor || !(await server.isRunning())) return;
    const { uri, version } = editor.document;
    const { line, character } = editor.selection.active;
    await act({ uri: uri.toString(), version, position: { line, character } });
  };
  const commands = {
    suggestNames: atCursor(pickName),
    writeComment: atCursor((target) => vscode.commands.executeCommand(DOCUMENT_FUNCTION, target)),
    writeComments: atCursor((target) => vscode.commands.executeCommand(DOCUMENT_FILE, target)),
    install: () => server.install(),
    restart: () => server.restart(true),
    showOutput: () => {
      log.show();
    },
  };
  const followPython = async () => {
    const listener = (await pythonEnvironments())?.onDidChangeActiveEnvironmentPath(restart);
    if (listener) context.subscriptions.push(listener);
  };

  context.subscriptions.push(
    log,
    ...Object.entries(commands).map(([name, run]) =>
      vscode.commands.registerCommand(`codegloss.${name}`, run),
    ),
    vscode.workspace.onDidChangeConfiguration(
      (event) => event.affectsConfiguration("codegloss.server") && restart(),
    ),
    vscode.workspace.onDidGrantWorkspaceTrust(() => Promise.all([followPython(), restart()])),
  );
  await Promise.all([followPython(), server.restart(true)]);
}

export async function deactivate() {
  await running?.stop();
}
