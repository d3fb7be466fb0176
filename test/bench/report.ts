import { DAY, HOUR, MINUTE } from '#shared/time/durations';
import { targetsFor } from './assumptions';
import { baselineBill, billedMs } from './bill';
import { dollars, figure, table } from './tables';
import { totalOf } from './tally';

const SLOWEST_READS = 12;

function atMost(name, value, limit, how, baseline = undefined) {
  return { name, value, target: `≤ ${limit}`, holds: value <= limit, how, baseline };
}

function targetTable(rows) {
  return table(
    ['Figure', 'Reached', 'Target', 'Holds', 'Baseline (sampled, scaled)', 'How'],
    rows.map(({ name, value, target, holds, baseline, how }) => [
      name,
      figure(value),
      target ?? '',
      target ? (holds ? 'yes' : 'NO') : '',
      baseline === undefined ? '' : figure(baseline),
      how,
    ]),
  );
}

function writeUnitsPerRow({ size, collector, plain }, { hour, day }) {
  const minutes = HOUR / MINUTE;
  const writes = (tally) => totalOf(tally, 'writeUnits');
  const rollUps =
    size * (writes(hour) + (writes(day) * HOUR) / DAY) + 12 * writes(plain['telemetry-roll-up']);
  return (minutes * writes(collector.perMinute) + rollUps) / (minutes * collector.perMinute.rows);
}

function targetRows(fleet, demo) {
  const { size, bill, collector, baseline, overview, staff, due, memory, monthEnd } = fleet;
  const targets = targetsFor(size);
  const ratio = collector.rowsPerSecond / baseline.rowsPerSecond;
  const listRows = (name, list) => [
    atMost(
      `${name}, read units`,
      list.readUnits,
      targets.list.readUnits,
      'measured',
      baseline.list.readUnits,
    ),
    atMost(`${name}, KB`, list.kb, targets.list.kb, 'measured', baseline.list.kb),
    atMost(`${name}, ms at p95`, list.ms, targets.list.ms, 'measured', baseline.list.ms),
  ];
  return [
    atMost(
      `Bill, $ a month, with a collector of ${targets.collectorMb} MB`,
      bill.total,
      targets.dollars,
      'modelled',
      baselineBill(baseline, collector.perMinute.rows),
    ),
    atMost(
      'Telemetry write units a row, all in',
      writeUnitsPerRow(fleet, demo.rollUps),
      targets.writeUnitsPerRow,
      'roll-ups scaled',
      baseline.writeUnitsPerRow,
    ),
    {
      name: 'Ingest, rows a second',
      value: collector.rowsPerSecond,
      baseline: baseline.rowsPerSecond,
      how: 'measured',
    },
    {
      name: 'Ingest, times the baseline',
      value: ratio,
      target: `≥ ${targets.ingestRatio}`,
      holds: ratio >= targets.ingestRatio,
      how: 'measured',
    },
    atMost('Collector peak memory, MB', memory.collector.peakMb, targets.collectorMb, 'measured'),
    atMost(
      "Collector's work in a minute on Lambda, s",
      billedMs(collector.perMinute, 'collector', targets.collectorMb) / 1000,
      60,
      'modelled',
    ),
    atMost(
      'Reading to open page, s at p95',
      staff.freshness.here,
      targets.freshnessSeconds,
      'poll wait modelled',
    ),
    atMost(
      'The same on part of a core',
      staff.freshness.onLambda,
      targets.freshnessSeconds,
      'modelled',
    ),
    ...listRows('Overview page', overview.page),
    ...listRows('Search', overview.search),
    ...pageRows(fleet),
    atMost(
      'Closing a month and issuing its invoices, s',
      monthEnd.closeSeconds + monthEnd.issueSeconds,
      targets.monthEndSeconds,
      `measured: ${figure(monthEnd.closeSeconds)} s to close, ${figure(monthEnd.invoices)} invoices`,
    ),
    ...Object.entries(targets.charts).map(([range, limit]) =>
      atMost(
        `Chart of ${range}, read units`,
        fleet.charts[range],
        limit,
        'measured',
        baseline.charts[range],
      ),
    ),
    atMost(
      'Starlink calls for a usage round',
      due.usageRound.starlinkCalls,
      targets.usageCalls,
      `measured; the baseline takes ${figure(baseline.usageHours)} h`,
      baseline.usageCalls,
    ),
    atMost(
      'Line writes by a sync with no change',
      (due.sync['writeUnits:LINE'] ?? 0) + (due.sync['writeUnits:FLEET'] ?? 0),
      0,
      'measured',
      size,
    ),
    atMost(
      'Map positions gzipped, KB',
      overview.positionsKb,
      targets.positionsKb,
      'measured',
      baseline.list.gzippedKb,
    ),
    atMost(
      'Overview usable, times the demo',
      fleet.loadMs / demo.loadMs,
      targets.loadRatio,
      `measured: ${figure(fleet.loadMs)} and ${figure(demo.loadMs)} ms`,
    ),
  ];
}

function billTable({ items, total }) {
  const columns = ['writes', 'reads', 'storage', 'lambda'];
  const add = (amounts) => amounts.reduce((a, b = 0) => a + b, 0);
  const rows = Object.entries(items).map(([cause, item]) => [
    cause,
    ...columns.map((column) => item[column]),
    add(Object.values(item)),
  ]);
  const totals = [
    'Total',
    ...columns.map((_, column) => add(rows.map((row) => row[column + 1]))),
    total,
  ];
  return table(
    ['$ a month', 'Writes', 'Reads', 'Storage', 'Lambda', 'Total'],
    [...rows.sort((a, b) => b.at(-1) - a.at(-1)), totals].map(([cause, ...amounts]) => [
      cause,
      ...amounts.map(dollars),
    ]),
  );
}

function readsTable(title, reads, column) {
  return table(
    [title, 'First, ms', 'Warm, ms at p95', 'Read units'],
    reads
      .toSorted((a, b) => b[column] - a[column])
      .slice(0, SLOWEST_READS)
      .map(({ name, firstMs, ms, readUnits }) => [name, ...[firstMs, ms, readUnits].map(figure)]),
  );
}

function worstOf(name, reads, column, limit) {
  const [worst] = reads.toSorted((a, b) => b[column] - a[column]);
  const over = reads.filter((read) => read[column] > limit).length;
  return atMost(name, worst[column], limit, `${worst.name}; ${over} of ${reads.length} are over`);
}

function pageRows({ size, overview, fleetTable, reads, subjectReads }) {
  const targets = targetsFor(size);
  return [
    atMost(
      'First overview page on a cold function, ms',
      overview.coldMs,
      targets.coldMs,
      'measured',
    ),
    atMost('Fleet table, ms at p95', fleetTable.ms, targets.readMs, 'measured'),
    worstOf('Slowest other read, ms at p95', [...reads, ...subjectReads], 'ms', targets.readMs),
    worstOf(
      'Dearest read of one line or client, units',
      subjectReads,
      'readUnits',
      targets.subjectUnits,
    ),
  ];
}

function readsTables({ reads, subjectReads }) {
  return [
    readsTable('The slowest reads', [...reads, ...subjectReads], 'ms'),
    readsTable('The dearest reads', reads, 'readUnits'),
    readsTable('The dearest reads of one line or client', subjectReads, 'readUnits'),
  ];
}

export function memoryTable(memory) {
  return table(
    ['Function', 'Peak MB', 'Given MB'],
    Object.entries(memory).map(([name, { peakMb, memoryMb }]) => [
      name,
      figure(peakMb),
      String(memoryMb),
    ]),
  );
}

export function pagesReport(fleet) {
  const rows = pageRows(fleet);
  const text = [`## ${figure(fleet.size)} lines\n`, targetTable(rows), ...readsTables(fleet)];
  return { text: text.join('\n'), rows };
}

export function fleetReport(fleet, demo) {
  const { others } = fleet.bill;
  const rows = targetRows(fleet, demo);
  const text = [
    `## ${figure(fleet.size)} lines\n`,
    targetTable(rows),
    billTable(fleet.bill),
    table(
      ['Outside the target', '$ a month'],
      [...Object.entries(others), ['Total', Object.values(others).reduce((a, b) => a + b)]].map(
        ([name, amount]) => [name, dollars(amount)],
      ),
    ),
    memoryTable(fleet.memory),
    ...readsTables(fleet),
    table(
      ['Request', 'From the browsers, a minute'],
      Object.entries(fleet.staff.byOperation).map(([name, count]) => [name, figure(count)]),
    ),
  ].join('\n');
  return { text, rows };
}

export function demoReport({ scriptKb }, startUp) {
  const rows = [
    atMost('Script to sign in and list lines, gzipped KB', scriptKb, 350, 'measured'),
    ...(startUp
      ? [
          atMost('First start, s', startUp.first, 60, 'measured'),
          atMost('Later start, s', startUp.later, 15, 'measured'),
        ]
      : []),
  ];
  return { text: `## The demo\n\n${targetTable(rows)}`, rows };
}
