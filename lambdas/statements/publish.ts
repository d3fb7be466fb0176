import { createHash, randomUUID } from 'node:crypto';
import pMap from 'p-map';
import type { JobPayload } from '#shared/jobs/job-kinds';
import { sortBy } from '#shared/api/lists';
import type { Sellable } from '#shared/statements/price-contracts';
import type { Correction, Flag, Row } from '#shared/statements/statement';
import { toIso } from '#shared/time/durations';
import { auditWrite } from '../audit/audit-log';
import { findClientName } from '../clients/client-store';
import { loadFleet } from '../lines/read-model';
import { groupBy } from '../platform/chunks';
import { commit } from '../platform/dynamo';
import { publishWrites, type StoredMonth } from './month-store';
import {
  batchResults,
  keepRunWrite,
  storedClients,
  storedCorrections,
  storedFlags,
  storedRows,
} from './run-store';
import { totalsOf } from './totals';

export type RunInput = JobPayload<'statements'>;

async function collect(runId: string) {
  const rows: Row[] = [];
  const flags: Flag[] = [];
  const corrections: Correction[] = [];
  const unpriced = new Map<string, Sellable>();
  for await (const result of batchResults(runId)) {
    rows.push(...result.rows);
    flags.push(...result.flags);
    corrections.push(...result.corrections);
    for (const each of result.unpriced) unpriced.set(each.productKey, each);
  }
  return { rows, flags, corrections, unpriced: [...unpriced.values()] };
}

async function statementsOf(rows: Row[]) {
  const { clients } = await loadFleet();
  const named = await pMap(
    groupBy(rows, (row) => row.clientId),
    async ([clientId, own]) => {
      const clientName = clients.get(clientId)?.name ?? (await findClientName(clientId));
      const byLine = sortBy(own, (row) => `${row.nickname ?? ''} ${row.serviceLineNumber}`);
      const ordered = sortBy(byLine, (row) => row.isAdjustment);
      return { clientId, clientName, rows: ordered.map((row) => ({ ...row, clientName })) };
    },
    { concurrency: 8 },
  );
  return sortBy(named, (each) => each.clientName);
}

function digestOf(flags: Flag[]): string {
  const facts = flags.map((flag) => [flag.serviceLineNumber, flag.problem, flag.subject]);
  return createHash('sha256').update(JSON.stringify(facts)).digest('hex').slice(0, 32);
}

/** Sorts a run's rows into statements. Nothing of it shows, or counts as billed, before the last write. */
export async function publishRun(
  { runId, month, finalise, acceptedFlags, actor }: RunInput,
  builtOn: StoredMonth | undefined,
  keepAlive: () => Promise<void>,
): Promise<void> {
  const { rows, flags, corrections, unpriced } = await collect(runId);
  await keepAlive();
  const statements = await statementsOf(rows);
  const edition = { runId, edition: randomUUID() };
  let next = 0;
  const clients = statements.map(({ rows: own, ...client }) => {
    const offset = next;
    next += own.length;
    return { ...client, ...totalsOf(own), offset, rowCount: own.length };
  });
  await storedClients.save(edition, clients);
  await storedRows.save(
    edition,
    statements.flatMap((each) => each.rows),
  );
  await storedFlags.save(
    edition,
    sortBy(flags, (flag) => flag.problem !== 'unpriced'),
  );
  await storedCorrections.save(edition, corrections);
  await keepAlive();

  const flagsDigest = digestOf(flags);
  const isFinal = finalise && (flags.length === 0 || acceptedFlags === flagsDigest);
  const totals = totalsOf(rows);
  const counts = { clientCount: clients.length, rowCount: rows.length, flagCount: flags.length };
  const published = {
    ...edition,
    ...totals,
    ...counts,
    month,
    calculatedAt: toIso(Date.now()),
    finalisedBy: isFinal ? actor.name : null,
    flagsDigest,
    correctionCount: corrections.length,
    unpriced,
  };
  await commit([
    ...publishWrites(published, builtOn),
    keepRunWrite(runId, isFinal),
    auditWrite({
      actor,
      action: isFinal ? 'statements.finalised' : 'statements.drafted',
      subject: { type: 'statements', id: month },
      after: { ...counts, sell: totals.sell },
    }),
  ]);
}
