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

async function openBeside({ language, text }: Translation): Promise<void> {
  // It gets no name, since VS Code would save a named buffer at that path without asking.
  const document = await vscode.workspace.openTextDocument({ language, content: text });
  await vscode.window.showTextDocument(document, vscode.ViewColumn.Beside);
}
