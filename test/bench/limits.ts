import { billedMs } from './bill';
import { measureMonthEnd } from './month-end';
import { memoryTable, pagesReport } from './report';
import { fireAll } from './schedules';
import { figure, table } from './tables';
import { measureCollecting, startOutages } from './telemetry';

/** Runs each part of the work to its end or its failure, which is then a finding and no error. */
export async function findLimits(portal, run, measurePages) {
  const failures = [];
  const attempt = (name, work) =>
    work().catch((error) => {
      failures.push([name, (portal.errors[0] ?? error.message).slice(0, 200)]);
      console.error(`${name} gave way: ${failures.at(-1)[1]}`);
      portal.errors.length = 0;
    });
  startOutages(portal);
  const collecting = await attempt('Collecting', () => run('collector', measureCollecting));
  const pages = await attempt('Pages', () => measurePages(run));
  await attempt('Schedules', () => run('schedules', () => fireAll(portal, [], Infinity)));
  const monthEnd = await attempt('Month end', () => run('month end', measureMonthEnd));
  const { size, accounts } = portal;
  return { size, accounts, collecting, pages, monthEnd, failures, memory: portal.memory() };
}

export function limitsReport({ size, accounts, collecting, pages, monthEnd, failures, memory }) {
  const collectorMs = collecting && billedMs(collecting, 'collector', memory.collector.memoryMb);
  const figures = [
    ['Starlink accounts', accounts],
    ["Collector's work in a minute on Lambda, s (modelled)", collectorMs && collectorMs / 1000],
    ['Closing a month, s', monthEnd?.closeSeconds],
    ['Issuing its invoices, s', monthEnd?.issueSeconds],
  ].filter(([, value]) => value !== undefined);
  const text = [
    pages ? pagesReport({ size, ...pages }).text : `## ${figure(size)} lines\n`,
    table(
      ['Figure', 'Reached'],
      figures.map(([name, value]) => [name, figure(value)]),
    ),
    memoryTable(memory),
    failures.length > 0 ? table(['Gave way', 'Cause'], failures) : 'No step failed.\n',
  ];
  return { text: text.join('\n'), rows: failures.map(() => ({ holds: false })) };
}
