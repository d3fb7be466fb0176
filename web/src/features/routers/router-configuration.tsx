import type { LineDetail } from '#shared/fleet/contracts';

export function RouterConfiguration(_props: { line: LineDetail; routerId: string | null }) {
  return null;
}
