import { DAY, toIso } from '#shared/time/durations';
import { ordersBetween } from '../line-commands/order-store';
import type { Line } from '../lines/line';

const BOUGHT = 'It was topped up in the last 24 hours';
const IN_DOUBT = 'A top-up in the last 24 hours was not confirmed, and may have been bought';

/** A warning for each line whose figures may not show a top-up yet, as Starlink's usage lags. */
export async function recentTopUpWarnings(lines: Line[]): Promise<Map<string, string>> {
  const warnings = new Map<string, string>();
  const between: [string, string] = [toIso(Date.now() - DAY), toIso(Date.now() + DAY)];
  for (const accountNumber of new Set(lines.map((line) => line.accountNumber))) {
    for await (const { scope, type, outcome } of ordersBetween({ accountNumber }, between)) {
      if (type !== 'top_up' || outcome === 'refused' || warnings.has(scope)) continue;
      warnings.set(scope, outcome === 'done' ? BOUGHT : IN_DOUBT);
    }
  }
  return warnings;
}
