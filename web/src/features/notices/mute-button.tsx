import type { LineDetail } from '#shared/fleet/contracts';

export function MuteButton(_props: { line: LineDetail }) {
  return null;
}
