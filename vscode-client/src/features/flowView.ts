import * as vscode from "vscode";
import type { FlowStep, Place } from "../server/protocol";
import type { Server } from "../server/server";
import { command, setContext, whileBusy } from "../ui/commands";
import { cursor, documentAt, editorRange, isIn, longLabel, openCommand, reveal, shortLabel } from "../ui/places";

const VIEW = "sapflow.flowView";
// The side bar is narrow, so a long line is cut to bring the value into sight.
const MAX_CHARACTERS_BEFORE = 24;
const ICONS = { use: "eye", definition: "edit", parameter: "symbol-parameter", argument: "call-outgoing" };

interface Row extends FlowStep {
  label: vscode.TreeItemLabel;
}

export function registerFlowView(server: Server): vscode.Disposable[] {
  const flow = new FlowView();
  const trace = (name: "flow.sources" | "flow.uses", verb: string) =>
    command(name, async (place?: Place) => {
      await flow.show(await whileBusy("Following the value", server.run(name, place ?? cursor())), verb);
    });
  return [
    flow.view,
    vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
      if (contentChanges.length) flow.noteEdit(document);
    }),
    trace("flow.sources", "comes from"),
    trace("flow.uses", "goes"),
    command("flow.next", () => flow.step(1)),
    command("flow.previous", () => flow.step(-1)),
    command("flow.clear", () => flow.fill([])),
  ];
}

class FlowView implements vscode.TreeDataProvider<Row> {
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChangeTreeData = this.changed.event;
  readonly view = vscode.window.createTreeView(VIEW, { treeDataProvider: this });
  // Depth first, which is also their order on screen.
  private rows: Row[] = [];

  async show(steps: FlowStep[], verb: string): Promise<void> {
    const rows = await Promise.all(steps.map(async (step) => ({ ...step, label: await lineOf(step) })));
    const [first] = rows;
    this.fill(rows, first && `Where ${first.name} ${verb}`);
    if (first) await this.view.reveal(first);
  }

  fill(rows: Row[], heading?: string): void {
    this.rows = rows;
    this.view.message = heading;
    setContext("hasFlow", rows.length > 0);
    this.changed.fire();
  }

  noteEdit(document: vscode.TextDocument): void {
    if (this.rows.some((row) => isIn(document, row))) {
      this.view.message = "The code has changed since these steps were found.";
    }
  }

  async step(distance: number): Promise<void> {
    const [current] = this.view.selection;
    const row = this.rows.at(((current ? this.rows.indexOf(current) : 0) + distance) % this.rows.length);
    if (!row) return;
    await this.view.reveal(row);
    await reveal(row, { selection: editorRange(row.range) });
  }

  getParent({ parent }: Row): Row | undefined {
    return parent === null ? undefined : this.rows[parent];
  }

  getChildren(parent?: Row): Row[] {
    return this.rows.filter((row) => this.getParent(row) === parent);
  }

  getTreeItem(row: Row): vscode.TreeItem {
    const { Expanded, None } = vscode.TreeItemCollapsibleState;
    const stop = row.stop ? ` (${row.stop})` : "";
    return {
      label: row.label,
      description: shortLabel(row) + stop,
      tooltip: `${row.role} ${row.name}${stop}\n${longLabel(row)}`,
      iconPath: new vscode.ThemeIcon(ICONS[row.role]),
      collapsibleState: this.getChildren(row).length ? Expanded : None,
      command: openCommand(row.uri, editorRange(row.range)),
    };
  }
}

/** The step's line of code, with the value highlighted. */
async function lineOf({ uri, range: { start, end } }: FlowStep): Promise<vscode.TreeItemLabel> {
  const { text } = (await documentAt(uri)).lineAt(start.line);
  const whole = text.slice(0, start.character).trimStart();
  const before = whole.length > MAX_CHARACTERS_BEFORE ? `…${whole.slice(-MAX_CHARACTERS_BEFORE)}` : whole;
  const length = (end.line === start.line ? end.character : text.length) - start.character;
  return { label: before + text.slice(start.character), highlights: [[before.length, before.length + length]] };
}
