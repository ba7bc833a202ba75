// "Suggest a fix": each generated fix in the diff editor, behind a list from which the user accepts one.
import * as vscode from "vscode";
import type { Fix, Place } from "../server/protocol";
import type { Server } from "../server/server";
import { command, whileBusy } from "../ui/commands";
import { applierFor } from "../ui/edits";
import { tell } from "../ui/messages";
import { cursor, documentAt, editorRange } from "../ui/places";

const SCHEME = "sapflow-fix";

export function registerRepair(server: Server): vscode.Disposable[] {
  const texts = new Map<string, string>();
  let count = 0;

  function readOnly(text: string): vscode.Uri {
    const address = vscode.Uri.from({ scheme: SCHEME, path: `/${String(++count)}/Fix.java` });
    texts.set(address.path, text);
    return address;
  }

  async function showDiff(document: vscode.TextDocument, name: string, { edit }: Fix): Promise<void> {
    const [text, range] = [document.getText(), editorRange(edit.range)];
    const fixed =
      text.slice(0, document.offsetAt(range.start)) + edit.newText + text.slice(document.offsetAt(range.end));
    const options = { preserveFocus: true, selection: new vscode.Range(range.start, range.start) };
    const title = `Generated fix for ${name}`;
    await vscode.commands.executeCommand("vscode.diff", readOnly(text), readOnly(fixed), title, options);
  }

  async function repair(place: Place = cursor()): Promise<void> {
    const document = await documentAt(place.uri);
    const apply = applierFor(document);
    const { name, fixes } = await whileBusy("Looking for a fix", server.run("repair", place));
    if (!fixes.length) {
      tell("info", `Sapflow has no confident fix for ${name}.`);
      return;
    }
    const items = fixes.map((fix, index) => ({ label: `Apply fix ${String(index + 1)}`, description: gist(fix), fix }));
    let shown = Promise.resolve();
    const picked = await vscode.window.showQuickPick(items, {
      placeHolder: `Generated for ${name}, so check it. Enter applies, Escape discards.`,
      ignoreFocusOut: true,
      onDidSelectItem: (item: (typeof items)[number]) => (shown = shown.then(() => showDiff(document, name, item.fix))),
    });
    await shown;
    await closeDiffs();
    texts.clear();
    await vscode.window.showTextDocument(document);
    if (picked) {
      const edit = new vscode.WorkspaceEdit();
      edit.replace(document.uri, editorRange(picked.fix.edit.range), picked.fix.edit.newText);
      await apply(edit);
    }
  }

  return [
    vscode.workspace.registerTextDocumentContentProvider(SCHEME, {
      provideTextDocumentContent: (address) => texts.get(address.path) ?? "",
    }),
    command("repair", repair),
  ];
}

/** The first line that the fix writes. A list would draw `$(name)` as an icon. */
function gist({ diff }: Fix): string {
  const written = diff
    .split(/\r?\n/)
    .slice(2)
    .find((line) => line.startsWith("+"));
  return written?.slice(1).trim().replaceAll("$(", "\\$(") ?? "Removes code";
}

async function closeDiffs(): Promise<void> {
  const tabs = vscode.window.tabGroups.all.flatMap((group) => group.tabs);
  await vscode.window.tabGroups.close(
    tabs.filter(({ input }) => input instanceof vscode.TabInputTextDiff && input.modified.scheme === SCHEME),
  );
}
