import type { Line } from '../lines/line';

export const STAFF = 'staff';

/** How a config is used now. `lines` has an entry for each router on it. */
export interface ConfigUse {
  lines: Pick<Line, 'clientId' | 'assignments'>[];
  isDefault: boolean;
}

function hasChangedHands({ clientId, assignments }: ConfigUse['lines'][number]): boolean {
  return assignments.some((assignment) => assignment.clientId !== clientId);
}

/** The client whose routers alone use the config, if there is one. */
export function soleClient({ lines, isDefault }: ConfigUse): string | null {
  const clientId = lines[0]?.clientId ?? null;
  return !isDefault && lines.every((line) => line.clientId === clientId) ? clientId : null;
}

/** The owner to record for a config that has none yet. Null leaves the question open. */
export function firstOwner(use: ConfigUse): string | null {
  return use.lines.some(hasChangedHands) ? STAFF : soleClient(use);
}

/** Whether a line's config came to it from another client, with the line or with a router. */
export function isInherited(
  line: ConfigUse['lines'][number],
  recordedOwner: string | null,
  use: ConfigUse,
): boolean {
  if (line.clientId === null || ownerOf(recordedOwner, use) !== null) return false;
  return hasChangedHands(line) || ![null, STAFF, line.clientId].includes(recordedOwner);
}

/**
 * The client that owns a config, or null for staff. Ownership never passes from one client to the
 * next, since the first may use the same password elsewhere. Only a new password starts afresh.
 */
export function ownerOf(recordedOwner: string | null, use: ConfigUse): string | null {
  const client = soleClient(use);
  return client === (recordedOwner ?? firstOwner(use)) ? client : null;
}
