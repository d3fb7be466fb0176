import { createHash } from 'node:crypto';
import type { BatchPreview, PreviewLine } from '#shared/batches/preview';
import type { Plan } from '#shared/line-commands/plan';
import { totalsByCurrency } from '#shared/money/money';
import { toIso } from '#shared/time/durations';

/** What a command would do to a line. Without a `plan` it is free, and applies at once. */
export type Effect =
  | { skipReason: string }
  | { skipReason?: undefined; text: string; warning?: string; plan?: Plan; terminalId?: string };

/** One item of a batch to come. */
export interface Step {
  serviceLineNumber: string;
  nickname: string | null;
  clientId: string | null;
  effect: Effect;
}

export function shownOf({ productId, price, applies, kits }: Plan) {
  return { productId, price, applies, kits: kits.map(({ terminalId }) => ({ terminalId })) };
}

function lineOf({ serviceLineNumber, nickname, effect }: Step, now: string): PreviewLine {
  const line = { serviceLineNumber, nickname };
  if (effect.skipReason !== undefined) {
    return { ...line, isSkipped: true, effect: effect.skipReason, price: [], effectiveAt: null };
  }
  const { price, effectiveAt } = effect.plan ?? { price: [], effectiveAt: now };
  const { text, warning } = effect;
  return { ...line, isSkipped: false, effect: text, warning, price, effectiveAt };
}

/** Covers all that someone agrees to: the command, the lines, whose they are, and their terms. */
function idOf(command: object, steps: Step[]): string {
  const hash = createHash('sha256').update(JSON.stringify(command));
  for (const { serviceLineNumber, clientId, effect } of steps) {
    if (effect.skipReason !== undefined) continue;
    hash.update(JSON.stringify([serviceLineNumber, clientId, effect.plan && shownOf(effect.plan)]));
  }
  return hash.digest('hex');
}

function countLines(lines: { serviceLineNumber: string }[]): number {
  return new Set(lines.map((line) => line.serviceLineNumber)).size;
}

export function previewOf(command: object, steps: Step[], now: number): BatchPreview {
  const nowText = toIso(now);
  const lines = steps.map((step) => lineOf(step, nowText));
  const skipped = lines.filter((line) => line.isSkipped);
  const changed = lines.filter((line) => !line.isSkipped);
  const warned = changed.filter((line) => line.warning);
  const plans = steps.flatMap(({ effect }) => ('plan' in effect && effect.plan) || []);
  const later = plans.filter((plan) => plan.applies === 'next_bill_date');
  const billDates = later.flatMap((plan) => plan.effectiveAt ?? []).sort();
  return {
    previewId: idOf(command, steps),
    changeCount: countLines(changed),
    skipCount: countLines(skipped),
    warnCount: countLines(warned),
    totals: totalsByCurrency(changed.flatMap((line) => line.price ?? [])),
    per: plans[0]?.per ?? 'once',
    unpricedCount: changed.filter((line) => line.price === null).length,
    nowCount: countLines(changed) - later.length,
    lastEffectiveAt: billDates.at(-1) ?? null,
    lines: [...warned, ...skipped, ...changed.filter((line) => !line.warning)],
  };
}
