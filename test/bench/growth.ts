import { figure, table } from './tables';
import { totalOf } from './tally';

const cpuOf = (tally) => totalOf(tally, 'cpuMs');
const peakOf = (name) => (fleet) => fleet.memory[name].peakMb;

const MEASURES = {
  'Collecting a minute, CPU ms': ({ collector }) => cpuOf(collector.perMinute),
  'A fleet sync, CPU ms': ({ due }) => cpuOf(due.sync),
  'A usage round, CPU ms': ({ due }) => cpuOf(due.usageRound),
  'Checking for notices, CPU ms': ({ due }) => cpuOf(due.hourly.notices),
  'Overview page, ms at p95': ({ overview }) => overview.page.ms,
  'Every read once, ms': ({ reads }) => reads.reduce((total, read) => total + read.ms, 0),
  'Month end, s': ({ monthEnd }) => monthEnd.closeSeconds + monthEnd.issueSeconds,
  'Collector peak memory, MB': peakOf('collector'),
  'Jobs peak memory, MB': peakOf('jobs'),
  'API peak memory, MB': peakOf('api'),
  'Notices peak memory, MB': peakOf('notices'),
};

/** Whether time and memory grow no faster than the fleet. */
export function growthReport(small, large) {
  const limit = large.size / small.size;
  const rows = Object.entries(MEASURES).map(([name, measure]) => {
    const [from, to] = [small, large].map(measure);
    return { name, from, to, holds: to / from <= limit };
  });
  const text = table(
    ['Figure', ...[small, large].map(({ size }) => `${figure(size)} lines`), 'Times', 'Holds'],
    rows.map(({ name, from, to, holds }) => [
      name,
      ...[from, to, to / from].map(figure),
      holds ? 'yes' : 'NO',
    ]),
  );
  return { text: `## Growth, for ${figure(limit)} times the lines\n\n${text}`, rows };
}
