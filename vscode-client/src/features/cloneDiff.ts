// Two copies in VS Code's diff editor, each as a read-only excerpt of its file.
import * as vscode from "vscode";
import type { Location } from "vscode-languageclient";
import { command } from "../ui/commands";
import { documentAt, editorRange, fileName, shortLabel } from "../ui/places";

const SCHEME = "sapflow-copy";

export function registerCloneDiff(): vscode.Disposable[] {
  const changed = new vscode.EventEmitter<vscode.Uri>();

  async function excerptOf({ uri, range }: Location): Promise<vscode.Uri> {
    // The address alone says what to show, so the tab survives a reload of the window.
    const address = vscode.Uri.from({ scheme: SCHEME, path: fileName(uri), query: JSON.stringify({ uri, range }) });
    changed.fire(address);
    const [source, excerpt] = await Promise.all([documentAt(uri), vscode.workspace.openTextDocument(address)]);
    await vscode.languages.setTextDocumentLanguage(excerpt, source.languageId);
    return address;
  }

  return [
    changed,
    vscode.workspace.registerTextDocumentContentProvider(SCHEME, {
      onDidChange: changed.event,
      async provideTextDocumentContent(address) {
        const { uri, range } = JSON.parse(address.query) as Location;
        return dedented((await documentAt(uri)).getText(editorRange(range)));
      },
    }),
    command("clones.diff", async ({ left, right }: { left: Location; right: Location }) => {
      const sides = await Promise.all([left, right].map(excerptOf));
      await vscode.commands.executeCommand("vscode.diff", ...sides, `${shortLabel(left)} ↔ ${shortLabel(right)}`);
    }),
  ];
}

function dedented(text: string): string {
  const lines = text.trimEnd().split(/\r?\n/);
  const margin = Math.min(...lines.map((line) => line.search(/\S/)).filter((indent) => indent >= 0));
  return lines.map((line) => line.slice(margin)).join("\n");
}
