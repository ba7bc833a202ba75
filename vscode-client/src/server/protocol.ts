// The server's commands, as docs/editors.md describes them.
import type { Location, Position, Range, TextEdit } from "vscode-languageclient";

export interface Place {
  uri: string;
  position: Position;
}

export interface Hit extends Location {
  name: string;
  kind: string;
  score: number;
  summary: string | null;
  context: string;
}

export interface Copy extends Location {
  name: string;
  block: boolean;
}

export interface Likeness {
  kind: "exact" | "renamed" | "edited" | "semantic";
  similarity: number;
}

export interface CloneGroup extends Likeness {
  members: [Copy, Copy, ...Copy[]];
}

export interface FlowStep extends Location {
  name: string;
  role: "use" | "definition" | "parameter" | "argument";
  parent: number | null;
  stop: string | null;
}

export interface TranslationSource {
  uri: string;
  position?: Position;
  range?: Range;
}

export interface Translation {
  language: string;
  text: string;
  gaps: unknown[];
}

export interface Fix {
  diff: string;
  edit: TextEdit;
}

export interface Status {
  version: string;
  state: "parsing" | "embedding" | "ready" | "paused";
  done: number;
  total: number;
  files: number;
  skipped: number;
  device: "cpu" | "cuda" | null;
  problems: string[];
}

export interface Commands {
  search: { argument: { query: string; limit: number }; result: Hit[] };
  similar: { argument: Location; result: Hit[] };
  clones: { argument: { semantic: boolean }; result: { groups: CloneGroup[] } };
  "clones.semantic": { argument: Place; result: (Copy & Likeness)[] };
  "flow.sources": { argument: Place; result: FlowStep[] };
  "flow.uses": { argument: Place; result: FlowStep[] };
  translate: { argument: TranslationSource; result: Translation };
  repair: { argument: Place; result: { name: string; fixes: Fix[] } };
  doc: { argument: Place; result: TextEdit };
  names: { argument: Place; result: { range: Range; names: string[] } };
  pause: { argument: { paused: boolean }; result: Status };
  reindex: { argument: object; result: Status };
}
