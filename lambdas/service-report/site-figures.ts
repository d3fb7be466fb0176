import type { Figures, ReportedSite } from '#shared/service-report/contracts';
import { DAY } from '#shared/time/durations';
import { within } from '../downtime/spans';
import { detailsOf } from '../lines/line-details';
import type { LineRecord } from '../outages/kept-records';
import type { Span } from '../outages/known-time';
import { isOutage } from '../outages/spell';
import { addSpan, downtimeOf, emptySums, servedPart, uptimeOf } from '../outages/uptime';
import type { ReportedOutage } from '../pdf/service-report-layout';
import { sumDays, sumGb, type Cycle } from '../usage/cycle';
import { tenuresOf } from './tenures';

type Usage = Pick<Figures, 'totalGb' | 'priorityGb' | 'standardGb'>;

const lasts = ({ from, to }: Span) => to > from;

/** A day cannot be split, so the one on which a line changed hands is in neither client's report. */
function usageIn(spans: Span[], cycles: Cycle[]): Usage {
  const reported = cycles.filter(({ start, end }) =>
    spans.some((span) => lasts(within(span, { from: start, to: end }))),
  );
  if (reported.length === 0) return { totalGb: null, priorityGb: null, standardGb: null };
  const days = reported
    .flatMap((cycle) => cycle.days)
    .filter(([day]) => spans.some(({ from, to }) => from <= day * DAY && (day + 1) * DAY <= to));
  const [priorityGb, , standardGb, nonBillableGb] = sumDays(days);
  return { totalGb: sumGb([priorityGb, standardGb, nonBillableGb]), priorityGb, standardGb };
}

function outagesIn(tenure: Span, month: Span, { line, spells, watch }: LineRecord) {
  const span = servedPart(line, within(tenure, month), watch);
  return spells.filter(isOutage).flatMap((outage) => {
    const part = within({ from: outage.start, to: outage.end ?? Infinity }, span);
    const downMs = lasts(part) ? downtimeOf(outage, span, watch.known, line) : 0;
    if (downMs === 0) return [];
    const cause = outage.start < tenure.from ? null : outage.cause;
    return { start: part.from, downMs, kind: outage.kind, cause };
  });
}

/** One line's part of a client's month, or null if it had none. */
export function siteIn(
  month: Span,
  clientId: string,
  record: LineRecord,
  cycles: Cycle[],
): { site: ReportedSite; outages: ReportedOutage[] } | null {
  const { line, watch, spells } = record;
  const tenures = tenuresOf(line, clientId);
  const spans = tenures.map((tenure) => within(tenure, month)).filter(lasts);
  const end = line.active ? Infinity : Date.parse(line.endDate ?? '') || Infinity;
  const sums = emptySums();
  for (const span of spans) {
    addSpan(
      sums,
      servedPart(line, within(span, { from: 0, to: end }), watch),
      spells,
      watch.known,
      line,
    );
  }
  const usage = usageIn(spans, cycles);
  if (!usage.totalGb && Object.values(sums).every((value) => value === 0)) return null;

  // The name and the cost centre of a line that has moved on are its next client's.
  const isTheirs = line.clientId === clientId;
  const { serviceLineNumber } = line;
  const name = (isTheirs && line.nickname) || serviceLineNumber;
  const { costCentre } = detailsOf({ ...line, clientId });
  const mayTellCentre = isTheirs || line.detailsClientId === clientId;
  return {
    site: {
      serviceLineNumber,
      name,
      costCentre: mayTellCentre ? costCentre : null,
      ...usage,
      ...uptimeOf(sums),
    },
    outages: tenures
      .flatMap((tenure) => outagesIn(tenure, month, record))
      .map((outage) => ({ ...outage, site: name })),
  };
}

/** Uptime is weighted by time, so a site that was held for a day counts for a day. */
export function addUp(sites: ReportedSite[]): Figures & { siteCount: number } {
  const time = (field: keyof ReturnType<typeof emptySums>) =>
    sites.reduce((sum, site) => sum + site[field], 0);
  const usage = (field: keyof Usage) => {
    const known = sites.flatMap((site) => site[field] ?? []);
    return known.length > 0 ? sumGb(known) : null;
  };
  return {
    siteCount: sites.length,
    totalGb: usage('totalGb'),
    priorityGb: usage('priorityGb'),
    standardGb: usage('standardGb'),
    ...uptimeOf({
      upMs: time('upMs'),
      downMs: time('downMs'),
      unknownMs: time('unknownMs'),
      expectedMs: time('expectedMs'),
      outageCount: time('outageCount'),
    }),
  };
}
