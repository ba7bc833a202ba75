import * as vscode from "vscode";
import { registerCloneDiff } from "./features/cloneDiff";
import { registerClonesView } from "./features/clonesView";
import { registerFlowView } from "./features/flowView";
import { registerRepair } from "./features/repair";
import { registerSearch } from "./features/search";
import { registerStatus } from "./features/status";
import { registerSummaries } from "./features/summaries";
import { registerTranslation } from "./features/translation";
import { LANGUAGES } from "./manifest";
import { Server } from "./server/server";
import { setContext } from "./ui/commands";

let server: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  server = new Server(context);
  setContext("languages", LANGUAGES);
  context.subscriptions.push(
    ...registerStatus(server),
    ...registerSearch(server),
    ...registerClonesView(server),
    ...registerCloneDiff(),
    ...registerFlowView(server),
    ...registerTranslation(server),
    ...registerRepair(server),
    ...registerSummaries(server),
  );
  void server.restart();
}

export async function deactivate(): Promise<void> {
  await server?.stop();
}
