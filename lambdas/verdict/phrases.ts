import { formatSpan } from '#shared/outages/uptime-text';
import { describeAlert } from '#shared/telemetry/alerts';
import { MINUTE } from '#shared/time/durations';
import { utcDay } from '#shared/time/utc-day';
import type { Allowance, Device, Evidence, SentCommand } from './evidence';
import { NEARBY_KM } from './neighbours';

const gb = new Intl.NumberFormat('en-US', { maximumFractionDigits: 1 }).format;

/** Times are relative, as the server does not know the reader's time zone. */
export function ago({ now }: Evidence, at: number): string {
  return now - at < MINUTE ? 'under a minute ago' : `${formatSpan(now - at)} ago`;
}

export function lowerFirst(text: string): string {
  return text.charAt(0).toLowerCase() + text.slice(1);
}

export function lastHeard(evidence: Evidence, { name, lastSeenAt }: Device): string {
  if (lastSeenAt === null) return `${name} has not reported.`;
  return `${name} last reported ${ago(evidence, lastSeenAt)}.`;
}

export function reported({ name, status }: Device, alert: string): string {
  const verb = status === 'offline' ? 'last reported' : 'reports';
  return `${name} ${verb}: ${lowerFirst(describeAlert(alert).title)}.`;
}

/** Under a headline that already says what the alert means. Starlink's support knows it by name. */
export function raised({ name, status }: Device, alert: string): string {
  const verb = status === 'offline' ? 'last raised' : 'raises';
  return `${name} ${verb} Starlink's alert "${alert.replaceAll('_', ' ')}".`;
}

export function sent(evidence: Evidence, what: string, command: SentCommand): string {
  const by = command.by ? ` by ${command.by}` : '';
  const doubt = command.isConfirmed ? '' : ', and Starlink did not confirm it';
  return `${what} was sent${by} ${ago(evidence, command.at)}${doubt}.`;
}

/** "9 lines within 50 km are", or for a client "1 of your other lines within 50 km is". */
export function linesNearby({ isStaff }: Evidence, count: number): string {
  const lines = isStaff ? `line${count === 1 ? '' : 's'}` : 'of your other lines';
  return `${count} ${lines} within ${NEARBY_KM} km`;
}

export function linesUp(evidence: Evidence): string {
  const { up } = evidence.neighbours;
  return `${linesNearby(evidence, up)} ${up === 1 ? 'is' : 'are'} up`;
}

export function dataUsed(allowance: Allowance | null): string[] {
  if (!allowance?.used) return [];
  const { used, endsAt, sharesPool } = allowance;
  const pool = sharesPool ? ', of a pool that other lines draw on too' : '';
  return [
    `${gb(used.gb)} of ${gb(used.ofGb)} GB used (${Math.floor(used.percent)}%)${pool}. The next cycle starts on ${utcDay(endsAt)}.`,
  ];
}
