import * as vscode from "vscode";
import { Problem } from "./messages";

/** Returns a function that applies an edit, unless the document has changed since this call. */
export function applierFor(document: vscode.TextDocument): (edit: vscode.WorkspaceEdit) => Promise<void> {
  const { version } = document;
  return async (edit) => {
    if (document.version !== version) throw new Problem("The file changed meanwhile. Try again.");
    if (!(await vscode.workspace.applyEdit(edit))) throw new Problem("The edit could not be applied.");
  };
}
