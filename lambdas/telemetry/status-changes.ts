import type { Status } from '#shared/fleet/status';
import type { Line } from '../lines/line';
import { verdictOf } from './line-verdict';
import { chunks } from '../platform/chunks';
import { announce } from '../platform/events';
import type { StatusVector } from './status-store';

/** Keeps an event well within EventBridge's 256 KB. */
const CLIENTS_PER_EVENT = 2000;

/** In the order of `lines`. */
export function statusesOf(lines: Line[], vector: StatusVector | null, now: number): Status[] {
  return lines.map((line) => verdictOf(line, vector, now).status);
}

/** Tells staff, and the clients of these lines. With no lines it tells nobody. */
export async function announceStatusChanges(changed: Line[], hasResumed: boolean): Promise<void> {
  const owners = [...new Set(changed.map((line) => line.clientId))];
  for (const clientIds of chunks(owners, CLIENTS_PER_EVENT)) {
    await announce(hasResumed ? ['status', 'accounts'] : ['status'], { clientIds });
  }
}
