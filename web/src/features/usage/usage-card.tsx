import type { LineDetail } from '#shared/fleet/contracts';

export function UsageCard(_props: { line: LineDetail }) {
  return null;
}
