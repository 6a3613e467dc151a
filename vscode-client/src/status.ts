/** The status bar item. */

import * as vscode from "vscode";

const ICONS = { loading: "$(loading~spin)", ready: "$(comment)", failed: "$(warning)" };

export class Status {
  private readonly item = vscode.window.createStatusBarItem(vscode.StatusBarAlignment.Right);

  constructor() {
    this.item.name = "codegloss";
  }

  show(state: keyof typeof ICONS, label: string, tooltip = "", command = "codegloss.showOutput") {
    this.item.text = `${ICONS[state]} codegloss: ${label}`;
    this.item.tooltip = tooltip;
    this.item.command = command;
    this.item.show();
  }

  dispose() {
    this.item.dispose();
  }
}
