import type { Line } from '../fleet/line';

export const STAFF = 'staff';

/** How a config is used now. `lines` has an entry for each router on it. */
export interface ConfigUse {
  lines: Pick<Line, 'clientId' | 'assignments'>[];
  isDefault: boolean;
}

export function hasChangedHands({ clientId, assignments }: ConfigUse['lines'][number]): boolean {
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

/**
 * The client that owns a config, or null for staff. Ownership never passes from one client to the
 * next, since the first may use the same password elsewhere. Only a new password starts afresh.
 */
export function ownerOf(recordedOwner: string | null, use: ConfigUse): string | null {
  const client = soleClient(use);
  return client === (recordedOwner ?? firstOwner(use)) ? client : null;
}
