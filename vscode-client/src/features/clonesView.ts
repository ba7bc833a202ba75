import * as vscode from "vscode";
import { LANGUAGES } from "../manifest";
import type { CloneGroup, Copy } from "../server/protocol";
import type { Server } from "../server/server";
import { command, setContext } from "../ui/commands";
import { Latest } from "../ui/latest";
import { messageOf } from "../ui/messages";
import { editorRange, isIn, longLabel, openCommand, shortLabel } from "../ui/places";
import { copyName, counted, kindName, likeness } from "../ui/wording";

const VIEW = "sapflow.clonesView";
const EDITING_PAUSE_MILLISECONDS = 1000;
const GROUPS_EXPANDED = 5;

/** A group, or one copy in it. */
interface Row {
  group: CloneGroup;
  copy?: Copy;
}

export function registerClonesView(server: Server): vscode.Disposable[] {
  const clones = new ClonesView(server);
  return [
    clones.view,
    clones.latest,
    clones.view.onDidChangeVisibility(() => clones.refresh()),
    server.onDidChange(({ state }) => {
      if (state === "ready" || state === "stopped") clones.refresh();
    }),
    vscode.workspace.onDidChangeConfiguration((event) => {
      if (event.affectsConfiguration("sapflow")) clones.refresh(EDITING_PAUSE_MILLISECONDS);
    }),
    vscode.workspace.onDidSaveTextDocument(({ languageId }) => {
      if (LANGUAGES.includes(languageId)) clones.refresh(EDITING_PAUSE_MILLISECONDS);
    }),
    vscode.workspace.onDidChangeTextDocument(({ document }) => {
      if (clones.lists(document)) clones.refresh(EDITING_PAUSE_MILLISECONDS);
    }),
    command("clones", () => vscode.commands.executeCommand(`${VIEW}.focus`)),
    command("clones.refresh", () => clones.refresh()),
    command("clones.includeRewritten", () => clones.showRewritten(true)),
    command("clones.excludeRewritten", () => clones.showRewritten(false)),
    command("clones.compare", compare),
  ];
}

/** Each copy is compared with the first, and the first with the second. */
function compare({ group, copy }: Row): Thenable<unknown> {
  const [first, second] = group.members;
  const sides = { left: first, right: copy && copy !== first ? copy : second };
  return vscode.commands.executeCommand("sapflow.clones.diff", sides);
}

class ClonesView implements vscode.TreeDataProvider<Row> {
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChangeTreeData = this.changed.event;
  readonly view = vscode.window.createTreeView(VIEW, { treeDataProvider: this, showCollapseAll: true });
  readonly latest = new Latest();
  private groups: CloneGroup[] = [];
  private semantic = false;

  constructor(private readonly server: Server) {}

  lists(document: vscode.TextDocument): boolean {
    return this.view.visible && this.groups.some(({ members }) => members.some((copy) => isIn(document, copy)));
  }

  showRewritten(isShown: boolean): void {
    this.semantic = isShown;
    setContext("showsRewritten", isShown);
    this.refresh();
  }

  /** Comparing a whole workspace takes seconds, so a hidden view asks for nothing. */
  refresh(pauseMilliseconds = 0): void {
    if (!this.view.visible) return;
    this.latest.run(pauseMilliseconds, async (token) => {
      const { groups, message } = await vscode.window.withProgress({ location: { viewId: VIEW } }, () =>
        this.find(token),
      );
      if (token.isCancellationRequested) return;
      this.groups = groups;
      this.view.message = message;
      this.view.description = groups.length ? counted(groups.length, "group") : undefined;
      this.changed.fire();
    });
  }

  private async find(token: vscode.CancellationToken): Promise<{ groups: CloneGroup[]; message?: string }> {
    try {
      const { groups } = await this.server.run("clones", { semantic: this.semantic }, token);
      return { groups, message: groups.length ? undefined : "No copies found." };
    } catch (error) {
      return { groups: [], message: messageOf(error) };
    }
  }

  getChildren(parent?: Row): Row[] {
    if (!parent) return this.groups.map((group) => ({ group }));
    return parent.group.members.map((copy) => ({ group: parent.group, copy }));
  }

  getTreeItem({ group, copy }: Row): vscode.TreeItem {
    if (copy) {
      const { start } = editorRange(copy.range);
      return {
        label: copyName(copy),
        description: shortLabel(copy),
        tooltip: longLabel(copy),
        resourceUri: vscode.Uri.parse(copy.uri),
        iconPath: vscode.ThemeIcon.File,
        command: openCommand(copy.uri, new vscode.Range(start, start)),
      };
    }
    const [first] = group.members;
    const { Expanded, Collapsed } = vscode.TreeItemCollapsibleState;
    return {
      label: `${group.members.length} ${kindName(group)} copies`,
      description: copyName(first),
      tooltip: `${copyName(first)}: ${likeness(group)}`,
      collapsibleState: this.groups.indexOf(group) < GROUPS_EXPANDED ? Expanded : Collapsed,
    };
  }
}
