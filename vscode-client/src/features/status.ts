// The status bar item, and the commands that steer the server.
import * as vscode from "vscode";
import type { Server, ServerState } from "../server/server";
import { command, setContext } from "../ui/commands";
import { counted, percent } from "../ui/wording";

export function registerStatus(server: Server): vscode.Disposable[] {
  const item = vscode.window.createStatusBarItem("status", vscode.StatusBarAlignment.Right);
  item.name = "Sapflow";
  item.command = "sapflow.status";
  item.show();
  return [
    item,
    server.onDidChange((current) => {
      item.text = headline(current);
      item.tooltip = [summary(current), ...("problems" in current ? current.problems : [])].join("\n");
      item.backgroundColor =
        current.state === "stopped" ? new vscode.ThemeColor("statusBarItem.warningBackground") : undefined;
      setContext("isPaused", current.state === "paused");
    }),
    command("status", () => showMenu(server.current)),
    command("pause", () => server.run("pause", { paused: true })),
    command("resume", () => server.run("pause", { paused: false })),
    command("reindex", () => server.run("reindex", {})),
    command("restart", server.restart),
    command("showLog", () => server.log.show()),
  ];
}

function headline(current: ServerState): string {
  if (current.state === "starting") return "$(loading~spin) Sapflow";
  if (current.state === "stopped") return "$(warning) Sapflow: stopped";
  if (current.state === "paused") return "$(debug-pause) Sapflow: paused";
  const device = current.device ? ` (${current.device.toUpperCase()})` : "";
  if (current.state === "ready") return `$(${current.problems.length ? "warning" : "check"}) Sapflow${device}`;
  const progress = current.total ? ` ${percent(current.done / current.total)}` : "";
  return `$(loading~spin) Sapflow: ${current.state}${progress}${device}`;
}

function summary(current: ServerState): string {
  if (current.state === "starting") return "Sapflow is starting";
  if (current.state === "stopped") return current.problem.message;
  const skipped = current.skipped ? `, ${current.skipped} skipped (the log says why)` : "";
  return `Sapflow ${current.version}: ${counted(current.files, "file")} indexed${skipped}`;
}

async function showMenu(current: ServerState): Promise<void> {
  if (current.state === "stopped") throw current.problem;
  const entry = (label: string, id: string, ...rest: string[]) => ({
    label,
    run: () => vscode.commands.executeCommand(id, ...rest),
  });
  const choice = await vscode.window.showQuickPick(
    [
      entry("$(search) Search Code…", "sapflow.search"),
      entry("$(copy) Show Clones", "sapflow.clones"),
      current.state === "paused"
        ? entry("$(debug-start) Resume", "sapflow.resume")
        : entry("$(debug-pause) Pause Indexing and Clone Warnings", "sapflow.pause"),
      entry("$(refresh) Re-index Workspace", "sapflow.reindex"),
      entry("$(debug-restart) Restart Server", "sapflow.restart"),
      entry("$(output) Show Log", "sapflow.showLog"),
      entry("$(gear) Open Settings", "workbench.action.openSettings", "@ext:sapflow.sapflow"),
    ],
    { placeHolder: summary(current) },
  );
  await choice?.run();
}
