import type { Copy, Likeness } from "../server/protocol";

export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count.toLocaleString("en")} ${count === 1 ? noun : plural}`;
}

export function percent(share: number): string {
  return `${Math.round(100 * share)}%`;
}

export function copyName({ name, block }: Copy): string {
  return block ? `Block in ${name}` : name;
}

export function likeness({ kind, similarity }: Likeness): string {
  return kind === "exact" ? kind : `${kind === "semantic" ? "rewritten" : kind}, ${percent(similarity)} alike`;
}
