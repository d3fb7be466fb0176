import Big from 'big.js';
import type * as z from 'zod';
import { pageOf } from '#shared/api/lists';
import { filterBySearch } from '#shared/api/search';
import type { AttentionRow, listAttention } from '#shared/attention/contracts';
import { totalsByCurrency, type Money } from '#shared/money/money';
import { toIso } from '#shared/time/durations';
import { namesOf } from '../conditions/names';
import { groupBy } from '../platform/chunks';
import { LISTED, rowIdOf, type Board, type Entry } from './board';

function isSnoozed({ acknowledgement }: Entry): boolean {
  const until = acknowledgement?.snoozedUntil;
  return until ? Date.parse(until) > Date.now() : false;
}

function rowOf({ kind, row, occurrence, acknowledgement }: Entry, board: Board): AttentionRow {
  const { about, detail, since, request, monthlyCost } = occurrence;
  const { nickname, clientName } = namesOf(about, board.fleet);
  return {
    rowId: rowIdOf(kind, occurrence),
    kind,
    label: row.label,
    severity: row.severity,
    subject: about.subject,
    action: row.action(occurrence, board.caller),
    serviceLineNumber: about.serviceLineNumber,
    nickname,
    clientName,
    request: request ?? null,
    detail,
    since: since === null ? null : toIso(since),
    showsSince: row.showsSince ?? true,
    monthlyCost: monthlyCost ?? null,
    acknowledgement,
  };
}

function search({ entries, fleet }: Board, text: string): Entry[] {
  return filterBySearch(entries, text, ({ occurrence: { about }, acknowledgement }) => {
    const { nickname, clientName } = namesOf(about, fleet);
    const { subject, serviceLineNumber } = about;
    const ofSubject = subject.type === 'line' ? [] : [subject.id, subject.name];
    return [serviceLineNumber, nickname, clientName, acknowledgement?.note, ...ofSubject];
  });
}

/** Lines on one plan share their cost's object, so most of the exact arithmetic is saved. */
function totalCostOf(entries: Entry[]): Money[] {
  const alike = groupBy(entries, ({ occurrence }) => occurrence.monthlyCost);
  const subtotals = [...alike].flatMap(([cost, { length }]) =>
    cost ? { ...cost, amount: new Big(cost.amount).times(length).toFixed() } : [],
  );
  return totalsByCurrency(subtotals);
}

/** Only the page's own rows are written out. */
export function pageOfRows(board: Board, input: z.output<typeof listAttention.input>) {
  const found = search(board, input.search);
  const inView = found.filter((entry) => isSnoozed(entry) === input.snoozed);
  const byKind = groupBy(inView, (entry) => entry.kind);
  const matching = input.kind === 'all' ? inView : (byKind.get(input.kind) ?? []);
  const page = pageOf(matching, input);
  const kinds = LISTED.flatMap(({ kind, row }) => {
    const count = byKind.get(kind)?.length ?? 0;
    return row && (count > 0 || kind === input.kind) ? { kind, label: row.label, count } : [];
  });
  return {
    ...page,
    items: page.items.map((entry) => rowOf(entry, board)),
    kinds,
    counts: Object.fromEntries([...byKind].map(([kind, { length }]) => [kind, length])),
    snoozedCount: found.filter(isSnoozed).length,
    monthlyCosts: totalCostOf(matching),
    collectionProblem: board.collectionProblem,
  };
}
