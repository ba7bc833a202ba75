import * as vscode from "vscode";
import { SETTINGS } from "../manifest";

export const PROGRAM_SETTING = "server.path";

function chosenValue(name: string, isUserOnly: boolean): unknown {
  const values = vscode.workspace.getConfiguration("sapflow").inspect(name);
  return isUserOnly ? values?.globalValue : (values?.workspaceValue ?? values?.globalValue);
}

export function chosenProgram(): string {
  const value = chosenValue(PROGRAM_SETTING, true);
  return typeof value === "string" ? value.trim() : "";
}

/** Only what the user has set, since a default sent from here would override sapflow.toml. */
export function serverSettings(): { sapflow: object } {
  const sapflow: Record<string, unknown> = {};
  for (const { name, isUserOnly } of SETTINGS) {
    const value = chosenValue(name, isUserOnly);
    if (value === undefined || name === PROGRAM_SETTING) continue;
    const [section = name, key] = name.split(".");
    sapflow[section] = key ? { ...(sapflow[section] as object), [key]: value } : value;
  }
  return { sapflow };
}
