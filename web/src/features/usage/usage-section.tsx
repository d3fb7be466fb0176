import type { LineDetail } from '#shared/fleet/contracts';

export function UsageSection(_props: { line: LineDetail }) {
  return null;
}
