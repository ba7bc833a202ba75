import { posix } from "node:path";
import * as vscode from "vscode";
import type { Translation, TranslationSource } from "../server/protocol";
import type { Server } from "../server/server";
import { command, whileBusy } from "../ui/commands";
import { tell } from "../ui/messages";
import { editorRange, selected } from "../ui/places";
import { counted } from "../ui/wording";

export function registerTranslation(server: Server): vscode.Disposable[] {
  async function translate(source: TranslationSource = selectionOrMethod()): Promise<void> {
    const translation = await whileBusy("Translating", server.run("translate", source));
    await openBeside(translation);
    if (translation.gaps.length) {
      tell("info", `The translation has ${counted(translation.gaps.length, "gap")}, marked SAPFLOW GAP.`);
    }
  }
  return [command("translate", translate), command("translateFile", () => translate({ uri: selected().uri }))];
}

function selectionOrMethod(): TranslationSource {
  const { uri, range } = selected();
  return editorRange(range).isEmpty ? { uri, position: range.start } : { uri, range };
}

async function openBeside({ name, language, text }: Translation): Promise<void> {
  const uri = unusedUntitled(name);
  // Opened by `openTextDocument`, a named buffer would be saved at that path without asking.
  await vscode.commands.executeCommand("vscode.open", uri, { viewColumn: vscode.ViewColumn.Beside, preview: false });
  const document = await vscode.workspace.openTextDocument(uri);
  const editor = await vscode.window.showTextDocument(
    await vscode.languages.setTextDocumentLanguage(document, language),
  );
  const top = new vscode.Position(0, 0);
  await editor.edit((edit) => edit.insert(top, text));
  editor.selection = new vscode.Selection(top, top);
  editor.revealRange(editor.selection);
}

function unusedUntitled(fileName: string): vscode.Uri {
  const { name, ext } = posix.parse(fileName);
  const taken = vscode.workspace.textDocuments.filter((each) => each.isUntitled).map((each) => each.uri.path);
  let path = fileName;
  for (let number = 2; taken.includes(path); number++) path = `${name}-${number}${ext}`;
  return vscode.Uri.from({ scheme: "untitled", path });
}
