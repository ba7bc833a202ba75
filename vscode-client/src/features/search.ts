import * as vscode from "vscode";
import type { Location } from "vscode-languageclient";
import type { Hit, Place } from "../server/protocol";
import type { Server } from "../server/server";
import { command, whileBusy } from "../ui/commands";
import { Latest } from "../ui/latest";
import { messageOf, tell } from "../ui/messages";
import { type PlaceItem, placeItem, showPlacePicker } from "../ui/placePicker";
import { cursor, selected } from "../ui/places";
import { copyName, likeness, percent } from "../ui/wording";

const LIMIT = 30;
const TYPING_PAUSE_MILLISECONDS = 120;
const ICONS: Record<string, string> = { type: "symbol-class", member: "symbol-field", "top-level": "symbol-file" };

export function registerSearch(server: Server): vscode.Disposable[] {
  return [
    command("search", () => search(server)),
    command("similar", async (example?: Location) => {
      const hits = await whileBusy("Finding similar code", server.run("similar", example ?? selected()));
      const items = hits.map((hit) => hitItem(hit, `${percent(hit.score)} alike · `));
      offer(items, "Similar code", "Sapflow found no similar code.");
    }),
    command("clones.semantic", async (place?: Place) => {
      const copies = await whileBusy("Finding copies", server.run("clones.semantic", place ?? cursor()));
      const items = copies.map((copy) => placeItem(copy, "copy", copyName(copy), likeness(copy)));
      offer(items, "Copies, rewritten ones too", "Sapflow found no copy of this function.");
    }),
  ];
}

function hitItem(hit: Hit, prefix = ""): PlaceItem {
  return placeItem(hit, ICONS[hit.kind] ?? "symbol-method", hit.name, prefix + (hit.summary || hit.context));
}

function offer(items: PlaceItem[], heading: string, ifNone: string): void {
  if (items.length) showPlacePicker(heading, items);
  else tell("info", ifNone);
}

async function resultsFor(server: Server, query: string, token: vscode.CancellationToken): Promise<PlaceItem[]> {
  if (!query) return [];
  try {
    const hits = await server.run("search", { query, limit: LIMIT }, token);
    return hits.length ? hits.map((hit) => hitItem(hit)) : [{ label: "No results" }];
  } catch (error) {
    return [{ label: `$(warning) ${messageOf(error)}` }];
  }
}

function search(server: Server): void {
  if (server.current.state === "stopped") throw server.current.problem;
  const picker = showPlacePicker("Describe what the code does, or name a symbol");
  const latest = new Latest();
  picker.onDidChangeValue((query) => {
    picker.busy = true;
    latest.run(TYPING_PAUSE_MILLISECONDS, async (token) => {
      const items = await resultsFor(server, query.trim(), token);
      if (token.isCancellationRequested) return;
      // A result need not contain the typed words, which the quick pick would otherwise demand.
      picker.items = items.map((item) => ({ ...item, alwaysShow: true }));
      picker.title = server.current.state === "embedding" ? "Results improve until indexing is done" : undefined;
      picker.busy = false;
    });
  });
  picker.onDidHide(() => latest.dispose());
}
