import * as vscode from "vscode";
import { report } from "./messages";

/** Registers `sapflow.<name>`. A code action or a tree item gives it an argument; the palette and menus give none. */
export function command(name: string, run: (argument: never) => unknown): vscode.Disposable {
  return vscode.commands.registerCommand(`sapflow.${name}`, async (argument: unknown) => {
    try {
      // The editor's menu passes its document, which says less than the cursor does.
      await run((argument instanceof vscode.Uri ? undefined : argument) as never);
    } catch (error) {
      report(error);
    }
  });
}

/** Sets `sapflow.<key>` for the `when` clauses of package.json. */
export function setContext(key: string, value: unknown): void {
  void vscode.commands.executeCommand("setContext", `sapflow.${key}`, value);
}

export function whileBusy<Result>(title: string, work: Promise<Result>): Thenable<Result> {
  return vscode.window.withProgress({ location: vscode.ProgressLocation.Window, title }, () => work);
}
