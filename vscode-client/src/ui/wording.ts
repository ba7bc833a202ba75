import type { Copy, Likeness } from "../server/protocol";

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

export function percent(share: number): string {
  return `${Math.round(100 * share)}%`;
}

export function copyName({ name, block }: Copy): string {
  return block ? `Block in ${name}` : name;
}

export function kindName({ kind }: Likeness): string {
  return kind === "semantic" ? "rewritten" : kind;
}

export function likeness(copy: Likeness): string {
  return copy.kind === "exact" ? copy.kind : `${kindName(copy)}, ${percent(copy.similarity)} alike`;
}
