import { toIso } from '#shared/time/durations';
import type { TimelineEntry } from '#shared/timeline/contracts';
import type { Holding } from '../lines/holdings';
import { groupBy } from '../platform/chunks';
import type { Source } from './merge';
import type { View } from './view';

/** A day's lines are one entry, as a client often gets dozens at once. */
function entriesOf(view: View, holdings: Holding[], end: 'from' | 'to'): TimelineEntry[] {
  const verb = end === 'from' ? 'assigned' : 'unassigned';
  const past = holdings.filter((holding) => holding[end] >= view.since && holding[end] < Infinity);
  const byDay = groupBy(past, (holding) => toIso(holding[end]).slice(0, 10));
  return [...byDay.values()].map((own) => {
    const at = toIso(own.reduce((latest, holding) => Math.max(latest, holding[end]), 0));
    const [only = null, ...others] = new Set(own.map(({ line }) => line.serviceLineNumber));
    const entry = { id: `${at}#${verb}`, kind: 'assignment' as const, at };
    if (others.length === 0) return { ...entry, title: `Line ${verb}`, line: view.lineOf(only) };
    return { ...entry, title: `${(others.length + 1).toLocaleString('en-US')} lines ${verb}` };
  });
}

/** One client's periods as they stand, by their effective dates. */
export function assignmentSource(view: View, holdings: Holding[]): Source {
  return {
    kinds: ['assignment'],
    read: () => ({
      entries: [...entriesOf(view, holdings, 'from'), ...entriesOf(view, holdings, 'to')],
    }),
  };
}
