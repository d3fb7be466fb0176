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

type Statement = Awaited<ReturnType<typeof statementsOf>>[number];

/** Each client's totals, and where its rows lie among those of all statements. */
function contentsOf(statements: Statement[]) {
  let next = 0;
  return statements.map(({ rows, ...client }) => {
    const offset = next;
    next += rows.length;
    return { ...client, ...totalsOf(rows), offset, rowCount: rows.length };
  });
}

/** Stores a month's lists under a new id, which nothing reads until it is published. */
async function saveEdition(
  runId: string,
  statements: Statement[],
  { flags, corrections }: { flags: Flag[]; corrections: Correction[] },
) {
  const edition = { runId, edition: randomUUID() };
  const rows = statements.flatMap((each) => each.rows);
  const unpricedFirst = sortBy(flags, (flag) => flag.problem !== 'unpriced');
  await storedClients.save(edition, contentsOf(statements));
  await storedRows.save(edition, rows);
  await storedFlags.save(edition, unpricedFirst);
  await storedCorrections.save(edition, corrections);
  return edition;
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
  const edition = await saveEdition(runId, statements, { flags, corrections });
  await keepAlive();

  const flagsDigest = digestOf(flags);
  const isFinal = finalise && (flags.length === 0 || acceptedFlags === flagsDigest);
  const totals = totalsOf(rows);
  const counts = { clientCount: statements.length, rowCount: rows.length, flagCount: flags.length };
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
