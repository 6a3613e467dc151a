/** What the codegloss server adds to LSP. */

import { NotificationType, type Position } from "vscode-languageclient/node";

export const DOCUMENT_FUNCTION = "codegloss.documentFunction";
export const DOCUMENT_FILE = "codegloss.documentFile";
export const LIST_NAMES = "codegloss.listNames";
export const RENAME = "codegloss.rename";

/** The one argument of every command: a place in one version of a document. */
export interface Target {
  uri: string;
  version: number;
  position: Position;
  newName?: string;
}

export interface Suggestion {
  name: string;
  confidence: number;
  target: Target;
}

export interface ModelStatus {
  state: "loading" | "ready" | "failed";
  /** The model's folder, or why it failed. */
  detail: string;
  device?: string;
}

export const MODEL_STATUS = new NotificationType<ModelStatus>("codegloss/status");
