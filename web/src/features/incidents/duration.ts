import type { IncidentView } from '#shared/incidents/contracts';
import { formatSpan } from '#shared/outages/uptime-text';
import { MINUTE } from '#shared/time/durations';

export function durationOf({ startedAt, endedAt }: IncidentView): string {
  const end = endedAt ? Date.parse(endedAt) : Date.now();
  return formatSpan(Math.max(MINUTE, end - Date.parse(startedAt)));
}
