// Finds the `sapflow` program. One inside the workspace is the repository's code, and needs the user's consent.
import { accessSync, constants, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import * as path from "node:path";
import * as vscode from "vscode";
import { Problem, type Remedies } from "../ui/messages";
import { chosenProgram, PROGRAM_SETTING } from "./settings";

const IS_WINDOWS = process.platform === "win32";
const ALLOWED_PROGRAM = "allowedProgram";
const HOW_TO_INSTALL = 'install one: with Python 3.11 or later, run "pipx install ." in a clone of Sapflow.';

export function findProgram(workspaceState: vscode.Memento, restart: () => Promise<void>): string {
  const remedies: Remedies = {
    Retry: restart,
    "Set Path": () => vscode.commands.executeCommand("workbench.action.openSettings", `sapflow.${PROGRAM_SETTING}`),
  };
  const chosen = chosenProgram();
  if (/[\\/]/.test(chosen)) {
    const program = path.resolve(homedir(), chosen.replace(/^~[\\/]/, ""));
    if (isProgram(program)) return program;
    throw new Problem(`The setting sapflow.${PROGRAM_SETTING} names ${program}, which is not a program.`, remedies);
  }

  const name = chosen || "sapflow";
  const found = candidates(name).filter(isProgram);
  const program = found.find((each) => !isInWorkspace(each) || each === workspaceState.get(ALLOWED_PROGRAM));
  if (program) return program;
  const [local] = found;
  if (local && vscode.workspace.isTrusted) {
    const place = vscode.workspace.asRelativePath(local);
    throw new Problem(`The only server found is this workspace's own ${place}. Run it, or ${HOW_TO_INSTALL}`, {
      "Run It": () => workspaceState.update(ALLOWED_PROGRAM, local).then(restart),
      ...remedies,
    });
  }
  throw new Problem(`No server named "${name}" was found. To ${HOW_TO_INSTALL}`, remedies);
}

function candidates(name: string): string[] {
  const folders = [
    ...(process.env.PATH ?? "").split(path.delimiter).filter((folder) => path.isAbsolute(folder)),
    // pipx installs here, and an editor started from the desktop often lacks it on PATH.
    path.join(homedir(), ".local", "bin"),
    ...projectFolders().map((folder) => path.join(folder, ".venv", IS_WINDOWS ? "Scripts" : "bin")),
  ];
  return folders.map((folder) => path.join(folder, IS_WINDOWS && !path.extname(name) ? `${name}.exe` : name));
}

/** The home folder is no project, even when it is open: it holds the user's own programs. */
function projectFolders(): string[] {
  return (vscode.workspace.workspaceFolders ?? [])
    .map((folder) => folder.uri.fsPath)
    .filter((folder) => !holds(resolved(folder), resolved(homedir())));
}

function isInWorkspace(program: string): boolean {
  return projectFolders().some((folder) => holds(folder, program) || holds(resolved(folder), resolved(program)));
}

function holds(folder: string, file: string): boolean {
  const relative = path.relative(folder, file);
  return relative.split(path.sep)[0] !== ".." && !path.isAbsolute(relative);
}

function resolved(file: string): string {
  try {
    return realpathSync(file);
  } catch {
    return file;
  }
}

function isProgram(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}
