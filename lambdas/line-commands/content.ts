import { blocksKey } from '#shared/catalog/package-change';
import type { RecurringBlocks } from '#shared/catalog/product';

export interface Content {
  type: string;
  blocks?: RecurringBlocks;
  [field: string]: unknown;
}

/** Equal for the same command, in whatever order its fields and blocks are given. */
export function contentOf(command: Content): string {
  const fields = { ...command, blocks: command.blocks && blocksKey(command.blocks) };
  return JSON.stringify(fields, Object.keys(fields).sort());
}
