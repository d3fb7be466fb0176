import pMap from 'p-map';
import { assignLines, createClient } from '#shared/clients/contracts';
import { finaliseStatements } from '#shared/statements/contracts';
import { billingFor, getStatementPrices } from '#shared/statements/price-contracts';
import { chunks } from '../../lambdas/platform/chunks';
import { monthOf, sell } from '../support/statements';
import { measureEveryRead } from './every-read';
import { ASSIGNED_LINES } from './metered-portal';
import { timed } from './tally';

const LINES_PER_CLIENT = 10;
const MONTH = '2027-02';

async function assignEveryLine(portal) {
  const numbers = portal.lines.slice(ASSIGNED_LINES).map((line) => line.serviceLineNumber);
  const create = async (serviceLineNumbers, position) => {
    const { clientId } = await portal.admin(createClient, { name: `Client ${position}` });
    return { clientId, serviceLineNumbers, effectiveAt: '2026-12-01T00:00:00Z' };
  };
  const assignments = await pMap(chunks(numbers, LINES_PER_CLIENT), create, { concurrency: 4 });
  for (const assignment of assignments) await portal.admin(assignLines, assignment);
  await portal.fire('upkeep');
}

/** Gives every line a client and a price, closes a month, and times the reads again. */
export async function measureMonthEnd(portal) {
  const assignMs = await timed(() => assignEveryLine(portal));
  for (const { productKey, kind } of (await portal.admin(getStatementPrices, {})).products) {
    await sell(portal, productKey, productKey, '100', billingFor(kind));
  }
  let closeMs;
  const tally = await portal.tally(async () => {
    closeMs = await timed(async () => {
      await portal.admin(finaliseStatements, { month: MONTH });
      await portal.finishJobs();
    });
  });
  const { clientCount, rowCount, finalisedBy } = await monthOf(portal, MONTH);
  if (!finalisedBy) throw new Error('The month was flagged, and not closed');
  const reads = await measureEveryRead(portal);
  const peakMb = (name) => portal.runners.get(name).peakMb;
  return {
    reads,
    figures: {
      'Clients with a statement': clientCount,
      Rows: rowCount,
      'Assigning the lines, s': assignMs / 1000,
      'Closing the month, s': closeMs / 1000,
      "The job's CPU time, s": tally['cpuMs:jobs'] / 1000,
      'Jobs peak memory, MB': peakMb('jobs'),
      'API peak memory, MB': peakMb('api'),
    },
  };
}
