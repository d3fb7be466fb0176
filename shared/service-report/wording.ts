import type { Uptime } from '#shared/outages/contracts';
import { numberText } from '#shared/pdf/wording';

export const gbText = (gb: number | null) => (gb === null ? '–' : numberText(gb.toFixed(2), 2));

/** Rounded up, so that a gap never reads as none. */
export function unmonitoredText({ upMs, downMs, unknownMs, expectedMs }: Uptime): string {
  if (unknownMs === 0) return 'None';
  return `${Math.ceil((1000 * unknownMs) / (upMs + downMs + unknownMs + expectedMs)) / 10}%`;
}
