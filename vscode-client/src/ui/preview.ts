import * as vscode from "vscode";
import type { Location } from "vscode-languageclient";
import { editorRange, reveal } from "./places";

/** Shows places behind a quick pick, and afterwards leaves the editors as it found them. */
export class Preview {
  private readonly wasOpen = new Set(allTabs().map(identity));
  private readonly previewed = new Set<string>();
  private readonly origin = vscode.window.activeTextEditor;
  private readonly originView = {
    preview: vscode.window.tabGroups.activeTabGroup.activeTab?.isPreview,
    viewColumn: this.origin?.viewColumn,
    selection: this.origin?.selection,
    top: this.origin?.visibleRanges[0],
  };
  private readonly highlight = vscode.window.createTextEditorDecorationType({
    backgroundColor: new vscode.ThemeColor("editor.rangeHighlightBackground"),
    isWholeLine: true,
  });
  private wanted: Location | undefined;
  private shown = Promise.resolve();

  show(place: Location): void {
    this.wanted = place;
    this.shown = this.shown
      .then(async () => {
        if (this.wanted !== place) return;
        const editor = await reveal(place, { preview: true, preserveFocus: true });
        this.previewed.add(identity(vscode.window.tabGroups.activeTabGroup.activeTab));
        editor.setDecorations(this.highlight, [editorRange(place.range)]);
        // The quick pick covers the upper part of the editor.
        editor.revealRange(editor.selection, vscode.TextEditorRevealType.InCenter);
      })
      // A file that has just been deleted has no preview, and picking it reports the error.
      .catch(() => undefined);
  }

  /** Ends at the picked place, or else where the user was. */
  async end(picked: Location | undefined): Promise<void> {
    this.wanted = undefined;
    await this.shown;
    this.highlight.dispose();
    if (picked) await reveal(picked, { preview: false });
    else if (this.previewed.size) await this.goBack();
    const leftOver = allTabs().filter(
      (tab) => this.previewed.has(identity(tab)) && !this.wasOpen.has(identity(tab)) && !(picked && tab.isActive),
    );
    await vscode.window.tabGroups.close(
      leftOver.filter((tab) => !tab.isDirty),
      true,
    );
  }

  private async goBack(): Promise<void> {
    if (!this.origin) return;
    const { top, ...options } = this.originView;
    const editor = await vscode.window.showTextDocument(this.origin.document, { ...options, preserveFocus: true });
    if (top) editor.revealRange(top, vscode.TextEditorRevealType.AtTop);
  }
}

function allTabs(): vscode.Tab[] {
  return vscode.window.tabGroups.all.flatMap((group) => group.tabs);
}

/** VS Code replaces its tab objects at will, so they cannot be kept or compared. */
function identity(tab: vscode.Tab | undefined): string {
  return [tab?.group.viewColumn, tab?.input instanceof vscode.TabInputText ? tab.input.uri : tab?.label].join(" ");
}
