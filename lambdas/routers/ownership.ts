import type { Line } from '../lines/line';
import type { StoredConfig } from './config-store';

export const STAFF = 'staff';

export type HeldLine = Pick<Line, 'clientId' | 'assignments' | 'voidedClientIds'>;

/** How a config is used now. `lines` has an entry for each router on it. */
export interface ConfigUse {
  lines: (HeldLine & Pick<Line, 'serviceLineNumber'>)[];
  isDefault: boolean;
  /** One of its routers has served another client on another line. */
  hasUsedRouter: boolean;
}

export function hasHadOtherClient(line: HeldLine, clientId: string | null): boolean {
  const everyClient = [
    ...line.assignments.map((assignment) => assignment.clientId),
    ...(line.voidedClientIds ?? []),
  ];
  return everyClient.some((each) => each !== clientId);
}

function hasChangedHands(line: HeldLine): boolean {
  return hasHadOtherClient(line, line.clientId);
}

/** The client whose routers alone use the config, if there is one. */
export function soleClient({ lines, isDefault }: Omit<ConfigUse, 'hasUsedRouter'>): string | null {
  const clientId = lines[0]?.clientId ?? null;
  return !isDefault && lines.every((line) => line.clientId === clientId) ? clientId : null;
}

/** The owner to record for a config that has none yet. Null leaves the question open. */
export function firstOwner(use: ConfigUse): string | null {
  return use.hasUsedRouter || use.lines.some(hasChangedHands) ? STAFF : soleClient(use);
}

/** Whether a config came to a line on a kit that another client used. */
export function cameWithKit(line: HeldLine, recordedOwner: string | null, use: ConfigUse): boolean {
  if (line.clientId === null || use.isDefault || ownerOf(recordedOwner, use) !== null) return false;
  return use.hasUsedRouter || ![null, STAFF, line.clientId].includes(recordedOwner);
}

/** Whether another client may know a password of a line's config. */
export function isInherited(line: HeldLine, config: StoredConfig, use: ConfigUse): boolean {
  const { recordedOwner, leftoverSsids, outline } = config;
  if (line.clientId === null) return false;
  if (leftoverSsids.some((ssid) => outline.ssids.includes(ssid))) return true;
  if (ownerOf(recordedOwner, use) !== null) return false;
  return hasChangedHands(line) || cameWithKit(line, recordedOwner, use);
}

/** The clients with a claim on a config that some of these lines do not belong to. */
export function otherClientsOf(
  recordedOwner: string | null,
  use: ConfigUse,
  lines: HeldLine[],
): string[] {
  if (use.isDefault) return [];
  const claims = new Set([recordedOwner, ...use.lines.map((line) => line.clientId)]);
  return [...claims]
    .filter((clientId) => clientId !== null)
    .filter((clientId) => clientId !== STAFF && lines.some((line) => line.clientId !== clientId));
}

/**
 * The client that owns a config, or null for staff. Ownership never passes from one client to the
 * next, since the first may use the same password elsewhere. Only a new password starts afresh.
 */
export function ownerOf(recordedOwner: string | null, use: ConfigUse): string | null {
  const client = soleClient(use);
  return client === (recordedOwner ?? firstOwner(use)) ? client : null;
}
