import type { LineDetail } from '#shared/fleet/contracts';

export function UptimeSection(_props: { line: LineDetail }) {
  return null;
}
