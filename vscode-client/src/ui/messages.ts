import * as vscode from "vscode";

/** What each button of a notification does, by its title. */
export type Remedies = Record<string, () => unknown>;

export class Problem extends Error {
  constructor(
    message: string,
    readonly remedies: Remedies = {},
  ) {
    super(message);
  }
}

const SHOW = {
  info: vscode.window.showInformationMessage,
  warning: vscode.window.showWarningMessage,
  error: vscode.window.showErrorMessage,
};

export function tell(level: keyof typeof SHOW, message: string, remedies: Remedies = {}): void {
  // Messages quote the repository's text, and a notification makes [this](command:…) a link that runs a command.
  const text = message.replaceAll("](", "] (");
  void SHOW[level](text.startsWith("Sapflow") ? text : `Sapflow: ${text}`, ...Object.keys(remedies)).then(
    (choice) => choice && remedies[choice]?.(),
  );
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function report(error: unknown): void {
  tell("warning", messageOf(error), error instanceof Problem ? error.remedies : {});
}
