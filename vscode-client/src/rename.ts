/** Choose a name and apply it. */

import * as vscode from "vscode";
import { LIST_NAMES, RENAME, type Suggestion, type Target } from "./protocol";

const USE_OURS = "Rename with codegloss";

export async function pickName(target: Target) {
  const names = await vscode.commands.executeCommand<Suggestion[] | null>(LIST_NAMES, target);
  if (!names) return; // the server has said why
  const items = names.map(({ name, confidence, target }) => ({
    label: name,
    description: `${Math.round(confidence * 100).toString()}%`,
    target,
  }));
  const choice = await vscode.window.showQuickPick(items, { placeHolder: "Rename to…" });
  if (choice) await vscode.commands.executeCommand(RENAME, choice.target);
}

/** Prefer the language's own rename, which knows types. Without one, use the server's. */
export async function rename(target: Target, renameInServer: () => Thenable<unknown>) {
  const document = await vscode.workspace.openTextDocument(vscode.Uri.parse(target.uri));
  let edit: vscode.WorkspaceEdit | undefined;
  try {
    edit = await vscode.commands.executeCommand<vscode.WorkspaceEdit | undefined>(
      "vscode.executeDocumentRenameProvider",
      document.uri,
      new vscode.Position(target.position.line, target.position.character),
      target.newName,
    );
  } catch (error) {
    // It may have seen a conflict that the server cannot, so going on is the user's choice.
    const message = `The language's own rename declined: ${(error as Error).message}`;
    if (!(await vscode.window.showWarningMessage(message, USE_OURS))) return;
  }
  if (document.version !== target.version) {
    void vscode.window.showWarningMessage("codegloss: the document has changed; try again");
  } else if (!edit?.size) {
    await renameInServer();
  } else if (!(await vscode.workspace.applyEdit(edit, { isRefactoring: true }))) {
    void vscode.window.showWarningMessage("codegloss: the editor did not apply the rename");
  }
}
