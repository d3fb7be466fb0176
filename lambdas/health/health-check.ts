import * as z from 'zod';
import { gaugeNameSchema, GAUGES, isOverLimit } from '#shared/health/gauges';
import { toIso } from '#shared/time/durations';
import { loadFleet } from '../lines/read-model';
import { log, recordMetric } from '../platform/log';
import { setting } from '../platform/settings';
import { mainTable } from '../platform/tables';
import { measureAccounts } from './account-health';

const KEY = { pk: 'SYSTEM', sk: 'HEALTH_CHECK' };

export async function lastCheckAt(): Promise<string | null> {
  return (await mainTable.get(KEY, z.object({ at: z.string() })))?.at ?? null;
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
  await mainTable.put({ ...KEY, at: toIso(Date.now()) });
}
