// "Write doc comment" and "Suggest a name".
import * as vscode from "vscode";
import type { Place } from "../server/protocol";
import type { Server } from "../server/server";
import { command, whileBusy } from "../ui/commands";
import { applierFor } from "../ui/edits";
import { messageOf, Problem, tell } from "../ui/messages";
import { cursor, documentAt, editorRange } from "../ui/places";

export function registerSummaries(server: Server): vscode.Disposable[] {
  return [
    command("doc", (place?: Place) => writeDoc(server, place ?? cursor())),
    command("names", (place?: Place) => suggestName(server, place ?? cursor())),
  ];
}

async function writeDoc(server: Server, place: Place): Promise<void> {
  const document = await documentAt(place.uri);
  const apply = applierFor(document);
  const { range, newText } = await whileBusy("Writing a doc comment", server.run("doc", place));
  const edit = new vscode.WorkspaceEdit();
  edit.replace(document.uri, editorRange(range), newText);
  await apply(edit);
}

async function suggestName(server: Server, place: Place): Promise<void> {
  const document = await documentAt(place.uri);
  const apply = applierFor(document);
  const { range, names } = await whileBusy("Suggesting names", server.run("names", place));
  const nameRange = editorRange(range);
  const oldName = document.getText(nameRange);
  if (!names.length) {
    tell("info", `Sapflow has no other name for ${oldName}.`);
    return;
  }
  const name = await vscode.window.showQuickPick(names, { placeHolder: `Rename ${oldName} to a generated name` });
  if (name) await apply(await renaming(document, nameRange.start, name));
}

/** Only the language's own extension knows every reference. */
async function renaming(document: vscode.TextDocument, at: vscode.Position, name: string) {
  let reason = "no other extension offers Rename here";
  try {
    const edit = await vscode.commands.executeCommand<vscode.WorkspaceEdit | undefined>(
      "vscode.executeDocumentRenameProvider",
      document.uri,
      at,
      name,
    );
    if (edit?.size) return edit;
  } catch (error) {
    // VS Code rejects with these words when there is no provider.
    if (messageOf(error) !== "No result.") reason = messageOf(error).replace(/\.$/, "");
  }
  throw new Problem(`Nothing was renamed: ${reason}.`, { "Copy Name": () => vscode.env.clipboard.writeText(name) });
}
