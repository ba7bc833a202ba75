import * as vscode from "vscode";
import type { Location } from "vscode-languageclient";
import { report } from "./messages";
import { longLabel } from "./places";
import { Preview } from "./preview";

/** An item without a place is a remark, and cannot be picked. */
export interface PlaceItem extends vscode.QuickPickItem {
  place?: Location;
}

/** In a quick pick, code such as `$(document)` would be drawn as an icon. */
function literal(text: string): string {
  return text.replace(/\$\([\w~-]+\)/g, "\\$&");
}

export function placeItem(place: Location, icon: string, name: string, detail: string): PlaceItem {
  return {
    place,
    iconPath: new vscode.ThemeIcon(icon),
    label: literal(name),
    description: literal(longLabel(place)),
    detail: literal(detail),
  };
}

/** Shows a quick pick that previews its active item and opens the accepted one. */
export function showPlacePicker(placeholder: string, items: PlaceItem[] = []): vscode.QuickPick<PlaceItem> {
  const picker = vscode.window.createQuickPick<PlaceItem>();
  const preview = new Preview();
  let picked: Location | undefined;
  picker.placeholder = placeholder;
  picker.matchOnDescription = true;
  // VS Code reads this but does not declare it. Left on, it puts names that match the typed text above better results.
  Object.assign(picker, { sortByLabel: false });
  picker.onDidChangeActive(([item]) => {
    if (item?.place) preview.show(item.place);
  });
  picker.onDidAccept(() => {
    picked = picker.selectedItems[0]?.place;
    if (picked) picker.hide();
  });
  picker.onDidHide(() => {
    preview.end(picked).catch(report);
    // Later, so that the caller's own listeners still hear of it.
    setTimeout(() => picker.dispose());
  });
  picker.items = items;
  picker.show();
  return picker;
}
