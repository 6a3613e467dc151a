/** Find programs. Every answer is an absolute path, so the open folder cannot supply one. */

import { accessSync, constants, statSync } from "node:fs";
import * as path from "node:path";
import * as vscode from "vscode";

const WINDOWS = process.platform === "win32";

/** The part of the Python extension's API that is used here. */
interface Environments {
  getActiveEnvironmentPath(): { path: string };
  onDidChangeActiveEnvironmentPath: vscode.Event<unknown>;
}

/** The Python extension's environments. They may lie in the open folder, so they need trust. */
export async function pythonEnvironments(): Promise<Environments | undefined> {
  if (!vscode.workspace.isTrusted) return undefined;
  const python = vscode.extensions.getExtension<{ environments?: Environments }>(
    "ms-python.python",
  );
  return python?.activate().then(
    (api) => api.environments,
    () => undefined,
  );
}

/** A program's path in a virtual environment. */
export function inEnvironment(environment: string, name: string): string {
  return path.join(environment, WINDOWS ? "Scripts" : "bin", executable(name));
}

export function onPath(name: string): string | undefined {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  return folders.map((folder) => path.join(folder, executable(name))).find(isProgram);
}

/** The server and where it was found. A setting that names no program is an error. */
export async function findServer(installed: string | undefined) {
  // VS Code hides an untrusted folder's value, because the manifest marks this one restricted.
  const chosen = vscode.workspace.getConfiguration("codegloss").get<string>("server.path");
  if (chosen) {
    if (isProgram(chosen)) return { program: chosen, origin: "the setting" };
    throw new Error(`codegloss.server.path is not the absolute path of a program: ${chosen}`);
  }
  const python = (await pythonEnvironments())?.getActiveEnvironmentPath().path;
  const nearPython = python
    ? [
        path.join(path.dirname(python), executable("codegloss")),
        inEnvironment(path.dirname(python), "codegloss"),
      ]
    : [];
  const candidates = {
    "the active Python environment": nearPython.find(isProgram),
    PATH: onPath("codegloss"),
    "the extension's storage": installed,
  };
  for (const [origin, program] of Object.entries(candidates)) {
    if (program && isProgram(program)) return { program, origin };
  }
  return undefined;
}

function executable(name: string): string {
  return WINDOWS ? `${name}.exe` : name;
}

function isProgram(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return path.isAbsolute(file) && statSync(file).isFile();
  } catch {
    return false;
  }
}
