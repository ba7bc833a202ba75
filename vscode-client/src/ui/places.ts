// Between the protocol's places and the editor's.
import { posix } from "node:path";
import * as vscode from "vscode";
import type { Location, Position, Range } from "vscode-languageclient";
import { LANGUAGES } from "../manifest";
import type { Place } from "../server/protocol";
import { Problem } from "./messages";

export function editorRange({ start, end }: Range): vscode.Range {
  return new vscode.Range(start.line, start.character, end.line, end.character);
}

export function documentAt(uri: string): Thenable<vscode.TextDocument> {
  return vscode.workspace.openTextDocument(vscode.Uri.parse(uri));
}

export function isIn(document: vscode.TextDocument, { uri }: Location): boolean {
  // The server and the editor escape different characters.
  return vscode.Uri.parse(uri).toString() === document.uri.toString();
}

export function selected(): Location {
  const editor = vscode.window.activeTextEditor;
  if (!editor || !LANGUAGES.includes(editor.document.languageId)) {
    throw new Problem("Put the cursor in a source file first.");
  }
  const plain = ({ line, character }: Position) => ({ line, character });
  const { start, end } = editor.selection;
  return { uri: editor.document.uri.toString(), range: { start: plain(start), end: plain(end) } };
}

export function cursor(): Place {
  const { uri, range } = selected();
  return { uri, position: range.start };
}

export function fileName(uri: string): string {
  return posix.basename(vscode.Uri.parse(uri).path);
}

export function shortLabel({ uri, range }: Location): string {
  return `${fileName(uri)}:${range.start.line + 1}`;
}

export function longLabel({ uri, range }: Location): string {
  const parsed = vscode.Uri.parse(uri);
  const path = parsed.scheme === "file" ? vscode.workspace.asRelativePath(parsed) : fileName(uri);
  return `${path}:${range.start.line + 1}`;
}

/** Opens a place with the cursor at its start, or with the given selection. */
export function reveal(place: Location, options: vscode.TextDocumentShowOptions = {}): Thenable<vscode.TextEditor> {
  const { start } = editorRange(place.range);
  const selection = new vscode.Range(start, start);
  return vscode.window.showTextDocument(vscode.Uri.parse(place.uri), { selection, ...options });
}

/** What a click on a tree item does. `vscode.open` honours the keys for opening to the side. */
export function openCommand(uri: string, selection: vscode.Range): vscode.Command {
  return { title: "Open", command: "vscode.open", arguments: [vscode.Uri.parse(uri), { selection }] };
}
