import Big from 'big.js';
import type * as z from 'zod';
import { idOf } from '#shared/access/principal';
import { pageOf } from '#shared/api/lists';
import { filterBySearch } from '#shared/api/search';
import type { AttentionRow, listAttention } from '#shared/attention/contracts';
import { totalsByCurrency, type Money } from '#shared/money/money';
import { toIso } from '#shared/time/durations';
import { namesOf } from '../conditions/names';
import { groupBy } from '../platform/chunks';
import { LISTED, type Board, type Entry } from './board';

function isSnoozed({ acknowledgement }: Entry): boolean {
  const until = acknowledgement?.snoozedUntil;
  return until ? Date.parse(until) > Date.now() : false;
}

function rowOf(entry: Entry, board: Board): AttentionRow {
  const { rowId, kind, row, occurrence, acknowledgement, owner } = entry;
  const { about, detail, since, request, monthlyCost } = occurrence;
  const { nickname, clientId, clientName } = namesOf(about, board.fleet);
  return {
    rowId,
    kind: row.listedAs ?? kind,
    label: row.label,
    severity: row.severity,
    subject: about.subject,
    action: row.action(occurrence, board.caller),
    serviceLineNumber: about.serviceLineNumber,
    nickname,
    clientId,
    clientName,
    request: request ?? null,
    detail,
    since: since === null ? null : toIso(since),
    showsSince: row.showsSince ?? true,
    monthlyCost: monthlyCost ?? null,
    acknowledgement,
    owner,
  };
}

function search({ entries, fleet }: Board, text: string): Entry[] {
  return filterBySearch(entries, text, ({ occurrence: { about }, acknowledgement, owner }) => {
    const { nickname, clientName } = namesOf(about, fleet);
    const { subject, serviceLineNumber } = about;
    const ofSubject = subject.type === 'line' ? [] : [subject.id, subject.name];
    return [
      serviceLineNumber,
      nickname,
      clientName,
      acknowledgement?.note,
      owner?.name,
      ...ofSubject,
    ];
  });
}

type Query = z.output<typeof listAttention.input>;

function ownedBy(entries: Entry[], wanted: Query['owner'], { caller }: Board): Entry[] {
  if (wanted === 'anyone') return entries;
  if (wanted === 'nobody') return entries.filter(({ owner }) => !owner);
  return entries.filter(({ owner }) => owner?.userId === idOf(caller));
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
export function pageOfRows(board: Board, input: Query) {
  const found = ownedBy(search(board, input.search), input.owner, board);
  const inView = found.filter((entry) => isSnoozed(entry) === input.snoozed);
  const byKind = groupBy(inView, (entry) => entry.kind);
  const byRowKind = groupBy(inView, ({ kind, row }) => row.listedAs ?? kind);
  const ofKind = byKind.get(input.kind) ?? byRowKind.get(input.kind) ?? [];
  const matching = input.kind === 'all' ? inView : ofKind;
  const clientOf = ({ occurrence }: Entry) => namesOf(occurrence.about, board.fleet).clientId;
  const byClient = input.byClient ? groupBy(matching, clientOf) : null;
  const page = pageOf(byClient ? [...byClient.values()].flat() : matching, input);
  const groups = [...new Set(page.items.map(clientOf))].flatMap((clientId) => {
    const count = byClient?.get(clientId)?.length;
    return count ? { clientId, count } : [];
  });
  const kinds = LISTED.flatMap(({ kind, row }) => {
    const count = byKind.get(kind)?.length ?? 0;
    return row && (count > 0 || kind === input.kind) ? { kind, label: row.label, count } : [];
  });
  return {
    ...page,
    items: page.items.map((entry) => rowOf(entry, board)),
    kinds,
    groups,
    counts: Object.fromEntries([...byRowKind].map(([kind, { length }]) => [kind, length])),
    snoozedCount: found.filter(isSnoozed).length,
    monthlyCosts: totalCostOf(matching),
    collectionProblem: board.collectionProblem,
  };
}
