import type { Invoice } from '#shared/invoices/invoice';
import { paletteOf } from '#shared/organisation/palette';
import { UPTIME_TARGET } from '#shared/outages/contracts';
import { formatSpan, formatUptimePercent, targetText } from '#shared/outages/uptime-text';
import { dateText, monthText, numberText } from '#shared/pdf/wording';
import {
  NO_COST_CENTRE,
  type Figures,
  type ReportedCostCentre,
  type ReportedSite,
} from '#shared/service-report/contracts';
import { gbText, unmonitoredText } from '#shared/service-report/wording';
import { describeAlert } from '#shared/telemetry/alerts';
import { toIso } from '#shared/time/durations';
import {
  drawHeading,
  drawHeadline,
  drawLetterhead,
  finishPages,
  LABEL,
  type Letterhead,
} from './letterhead';
import { BODY, MUTED, Sheet, type Fonts } from './sheet';
import { Table, type Column } from './table';

export interface ReportedOutage {
  site: string;
  /** In epoch milliseconds. Of one that began earlier, when the month or the client's time did. */
  start: number;
  downMs: number;
  kind: 'offline' | 'no_service';
  cause: string | null;
}

export interface ServiceReport {
  month: string;
  isComplete: boolean;
  totals: Figures & { siteCount: number };
  costCentres: ReportedCostCentre[];
  /** By cost centre, and then by name. */
  sites: ReportedSite[];
  outages: ReportedOutage[];
}

export interface ReportSnapshot extends ServiceReport {
  seller: Invoice['seller'];
  logo: Uint8Array | null;
  clientName: string;
  madeOn: string;
}

const MOST_OUTAGES = 200;

const FIGURE_COLUMNS: Column[] = [
  { heading: 'Data (GB)', width: 62, align: 'right' },
  { heading: 'Uptime', width: 58, align: 'right' },
  { heading: 'Outages', width: 46, align: 'right' },
  { heading: 'Downtime', width: 64, align: 'right' },
  { heading: 'Not monitored', width: 68, align: 'right' },
];

const figureCells = (figures: Figures) => [
  gbText(figures.totalGb),
  formatUptimePercent(figures),
  numberText(figures.outageCount),
  formatSpan(figures.downMs),
  unmonitoredText(figures),
];

const oneLine = (text: string) => text.replace(/\s+/g, ' ');

function drawTotals(sheet: Sheet, { totals, sites }: ReportSnapshot): void {
  const facts = Object.entries({
    Sites: numberText(totals.siteCount),
    [`Sites below ${UPTIME_TARGET}%`]: numberText(
      sites.filter((site) => site.meetsTarget === false).length,
    ),
    Outages: numberText(totals.outageCount),
    Downtime: formatSpan(totals.downMs),
    'Not monitored': unmonitoredText(totals),
    ...(totals.expectedMs > 0 && { 'Off as expected': formatSpan(totals.expectedMs) }),
  });
  const width = BODY.width / facts.length;
  facts.forEach(([label, value], position) => {
    const span = { x: BODY.x + position * width, width: width - 6 };
    sheet.write(label, span, sheet.y, LABEL);
    sheet.write(value, span, sheet.y + 13, sheet.fitted(value, span, { size: 10 }));
  });
  sheet.y += 48;
}

/** Each cost centre's totals head its sites. A client that uses none gets a plain list. */
function drawSites(sheet: Sheet, { sites, costCentres }: ReportSnapshot, tint: string): void {
  const hasCentres = costCentres.some(({ costCentre }) => costCentre !== null);
  drawHeading(sheet, hasCentres ? 'By cost centre and site' : 'By site');
  const table = new Table(sheet, [{ heading: 'Site' }, ...FIGURE_COLUMNS]);
  table.writeHeadings();
  for (const centre of costCentres) {
    if (hasCentres) {
      const cells = [oneLine(centre.costCentre ?? NO_COST_CENTRE), ...figureCells(centre)];
      table.keepTogether(60);
      table.add({ cells, isBold: true }, tint);
    }
    for (const site of sites.filter(({ costCentre }) => costCentre === centre.costCentre)) {
      const detail = site.name === site.serviceLineNumber ? '' : site.serviceLineNumber;
      table.add({ cells: [oneLine(site.name), ...figureCells(site)], detail });
    }
  }
  if (sites.length === 0) table.add({ cells: ['No site was in service in this month.'] });
  sheet.y += 20;
}

function causeText({ kind, cause }: ReportedOutage): string {
  if (cause) return describeAlert(cause).title;
  return kind === 'offline' ? 'Offline' : 'No service';
}

function drawOutages(sheet: Sheet, { outages }: ReportSnapshot): void {
  if (outages.length === 0) return;
  const longest = outages.toSorted((a, b) => b.downMs - a.downMs).slice(0, MOST_OUTAGES);
  const isCut = longest.length < outages.length;
  const count = numberText(outages.length);
  drawHeading(sheet, isCut ? `The ${MOST_OUTAGES} longest of ${count} outages` : 'Outages');
  const table = new Table(sheet, [
    { heading: 'From (UTC)', width: 104 },
    { heading: 'Site and likely cause' },
    { heading: 'Downtime', width: 72, align: 'right' },
  ]);
  table.writeHeadings();
  for (const outage of longest.sort((a, b) => a.start - b.start)) {
    const start = toIso(outage.start);
    const from = `${dateText(start)}, ${start.slice(11, 16)}`;
    const cells = [from, oneLine(outage.site), formatSpan(outage.downMs)];
    table.add({ cells, detail: causeText(outage) });
  }
  sheet.y += 20;
}

const HOW_TO_READ =
  'Days and months are in UTC. Uptime is the share of the monitored time in which a site had service. ' +
  'Time that was not monitored, or in which a site was expected to be off, counts as neither up ' +
  'nor down. Data is by calendar month, so it differs from an invoice, which follows billing ' +
  'cycles. A dash means that no usage was reported.';

export function drawServiceReport(report: ReportSnapshot, fonts: Fonts): Promise<Buffer> {
  const { seller, logo, clientName, month, isComplete, totals, madeOn } = report;
  const head: Letterhead = {
    title: 'Service Report',
    reference: isComplete ? monthText(month) : `${monthText(month)}, so far`,
    seller,
    buyer: { legalName: clientName, address: '', taxNumber: '' },
    buyerLabel: 'For',
    logo,
    palette: paletteOf(seller.colour),
    facts: [
      { label: 'Month', value: monthText(month) },
      { label: 'As of', value: dateText(madeOn) },
    ],
  };
  const title = `${head.title}, ${clientName}, ${head.reference}`;
  const sheet = new Sheet(fonts, { title, author: seller.legalName, createdAt: madeOn });
  drawLetterhead(sheet, head);
  const data = totals.totalGb === null ? 'Not reported' : `${gbText(totals.totalGb)} GB`;
  drawHeadline(
    sheet,
    head.palette,
    { label: `Uptime  ·  ${targetText(totals)}`, value: formatUptimePercent(totals) },
    { label: 'Data used', value: data },
  );
  drawTotals(sheet, report);
  drawSites(sheet, report, head.palette.tint);
  drawOutages(sheet, report);
  sheet.keepTogether(40);
  sheet.write(HOW_TO_READ, BODY, sheet.y, { size: 7.5, colour: MUTED });
  return finishPages(sheet, head);
}
