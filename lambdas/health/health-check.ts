import * as z from 'zod';
import { gaugeNameSchema, GAUGES, isOverLimit } from '#shared/health/gauges';
import { toIso } from '#shared/time/durations';
import { loadFleet } from '../lines/read-model';
import { defineEntity } from '../platform/entity';
import { log, recordMetric } from '../platform/log';
import { setting } from '../platform/settings';
import { measureAccounts } from './account-health';

const lastCheck = defineEntity({
  name: 'Last health check',
  pk: 'SYSTEM',
  sk: 'HEALTH_CHECK',
  schema: z.object({ at: z.string() }),
  bound: 'One time',
});

export async function lastCheckAt(): Promise<string | null> {
  return (await lastCheck.get({}))?.at ?? null;
}

/**
 * Publishes each gauge's worst value among the accounts, as a metric per account would be billed
 * per account. With no account the value is 0, because a missing one raises an alarm.
 */
export async function checkHealth(): Promise<void> {
  const accounts = await measureAccounts();
  for (const name of gaugeNameSchema.options) {
    const values = accounts.map(({ gauges }) => gauges[name] ?? 0);
    recordMetric(name, Math.max(0, ...values), GAUGES[name].unit);
    for (const { accountNumber, gauges } of accounts) {
      const value = gauges[name];
      if (isOverLimit(name, value)) log.warn('Over its limit', { accountNumber, name, value });
    }
  }
  const progress = accounts.flatMap(({ usageRound: round }) =>
    round?.total ? (100 * round.done) / round.total : [],
  );
  if (progress.length > 0) recordMetric('UsageRoundProgress', Math.min(...progress), 'Percent');
  const excess = (await loadFleet()).lines.length - Number(setting('FLEET_SIZE'));
  if (excess > 0) recordMetric('LinesOverFleetSize', excess);
  await lastCheck.put({ at: toIso(Date.now()) });
}
