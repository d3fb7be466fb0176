import { mkdtempSync, rmSync } from 'node:fs';
import { cpus, loadavg, tmpdir, totalmem } from 'node:os';
import { join } from 'node:path';
import { InvalidArgumentError, program } from 'commander';
import { buildForLocalHost } from '../../infra/build/local-build';
import { launchChromium } from '../support/launch-chromium';
import { measureBaseline } from './baseline';
import { billOf } from './bill';
import { openBusiness } from './business';
import { measureEveryRead, measureSubjectReads } from './every-read';
import { measureFleetTable } from './fleet-table';
import { growthReport } from './growth';
import { findLimits, limitsReport } from './limits';
import { MeteredPortal } from './metered-portal';
import { measureMonthEnd } from './month-end';
import { measureOverview } from './overview';
import { measureLoad, measureScript } from './pages';
import { demoReport, fleetReport, pagesReport } from './report';
import { measureDueFirings, measurePlainFirings, monthOfSchedules } from './schedules';
import { measureStaffMinute } from './staff-minute';
import { measureStartUp } from './start-up';
import { steadyStorage } from './storage';
import { measureCharts, measureCollector, measureRollUps, startOutages } from './telemetry';

const DEMO_LINES = 120;
const LARGEST_TARGET = 30_000;
const loads = [];

function parseSizes(text) {
  const sizes = text.split(',').map(Number);
  if (sizes.every((size) => Number.isInteger(size) && size >= DEMO_LINES)) return sizes;
  throw new InvalidArgumentError(`Give whole numbers of at least ${DEMO_LINES}, between commas.`);
}

function parseCount(text) {
  if (/^[1-9]\d*$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Give a whole number of at least 1.');
}

function parseMonths(text) {
  if (/^([1-9]|1[0-3])$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Give a whole number from 1 to 13.');
}

async function step(name, work) {
  const startedAt = performance.now();
  const result = await work();
  const [load] = loadavg();
  loads.push(load);
  console.error(
    `${name}: ${((performance.now() - startedAt) / 1000).toFixed(0)} s, load ${load.toFixed(1)}`,
  );
  return result;
}

async function withPortal(size, measure) {
  const portal = new MeteredPortal({ ...options, size });
  const stepOf = (name, work) => step(`${size} lines, ${name}`, () => work(portal));
  const dataDir = mkdtempSync(join(tmpdir(), 'starlink-bench-'));
  try {
    await openBusiness(portal, { dataDir, keptIn: options.keep, step });
    return await measure(portal, stepOf);
  } finally {
    await portal.stop();
    rmSync(dataDir, { recursive: true, force: true });
  }
}

async function measurePages(run) {
  return {
    overview: await run('overview', measureOverview),
    fleetTable: await run('fleet table', measureFleetTable),
    reads: await run('every read', measureEveryRead),
    subjectReads: await run('reads of one line or client', measureSubjectReads),
  };
}

function measureDemo(browser) {
  return withPortal(DEMO_LINES, async (portal, run) => ({
    scriptKb: await run('script', () => measureScript(browser, portal)),
    loadMs: await run('page loads', () => measureLoad(browser, portal)),
    rollUps: await run('an hour of telemetry', measureRollUps),
  }));
}

/** The order matters: the steps up to the charts share an hour, and the rest move the clock on. */
function measureFleet(browser, size, demo) {
  return withPortal(size, async (portal, run) => {
    startOutages(portal);
    const collector = await run('collector', measureCollector);
    const baseline = await run('baseline', () => measureBaseline(portal, collector.reply));
    const plain = await run('schedules', measurePlainFirings);
    const pages = await measurePages(run);
    const loadMs = await run('page loads', () => measureLoad(browser, portal));
    const staff = await run('open pages', () => measureStaffMinute(browser, portal));
    const charts = await run('charts', measureCharts);
    const due = await run('hourly and daily work', measureDueFirings);
    const storage = await run('storage', () => steadyStorage(portal, collector, demo.rollUps));
    const scheduled = monthOfSchedules(portal, plain, due, demo.rollUps);
    const bill = billOf(portal, { collector, scheduled, staff, storage });
    const monthEnd = await run('month end', measureMonthEnd);
    const memory = portal.memory();
    const background = { collector, baseline, plain, due, monthEnd };
    return { size, ...background, ...pages, loadMs, staff, charts, bill, memory };
  });
}

const options = program
  .name('npm run bench --')
  .option('--lines <sizes>', 'the fleets to measure', parseSizes, [3000, 30_000])
  .option('--no-start-up', 'skip the start-up times, which take a new build')
  .option('--months <count>', 'the months of usage and invoices behind it', parseMonths, 13)
  .option('--accounts <count>', 'the Starlink accounts that share the lines', parseCount, 1)
  .option('--clients <count>', 'leave the other lines unassigned, which builds sooner', parseCount)
  .option('--keep <folder>', 'keep each business there once it is built, and start from that')
  .option('--pages', 'measure only the reads behind the pages')
  .option('--month-end', 'has no effect: a month is always closed')
  .parse()
  .opts();

const rows = [];
const print = (report) => {
  console.log(report.text);
  rows.push(...report.rows);
};

const sizes = options.lines.toSorted((a, b) => a - b);

async function reportPages() {
  await buildForLocalHost();
  for (const size of sizes) {
    print(pagesReport({ size, ...(await withPortal(size, (_, run) => measurePages(run))) }));
  }
}

/** No target covers these fleets, so this says only what gives way. */
async function reportLimits() {
  await buildForLocalHost();
  for (const size of sizes) {
    print(
      limitsReport(await withPortal(size, (portal, run) => findLimits(portal, run, measurePages))),
    );
  }
}

async function reportAll() {
  const startUp = options.startUp ? await step('Starting the demo', measureStartUp) : null;
  await buildForLocalHost();
  const browser = await launchChromium();
  try {
    const demo = await measureDemo(browser);
    print(demoReport(demo, startUp));
    const fleets = [];
    for (const size of sizes) {
      fleets.push(await measureFleet(browser, size, demo));
      print(fleetReport(fleets.at(-1), demo));
    }
    if (fleets.length > 1) print(growthReport(fleets[0], fleets.at(-1)));
  } finally {
    await browser.close();
  }
}

if (options.pages) await reportPages();
else if (options.accounts > 1 || options.clients || sizes.at(-1) > LARGEST_TARGET)
  await reportLimits();
else await reportAll();

const missed = rows.filter((row) => row.holds === false).length;
const machine = `${cpus().length} cores of ${cpus()[0].model}, ${Math.round(totalmem() / 2 ** 30)} GB, Node ${process.version}`;
console.log(
  `${machine}. Load average ${Math.min(...loads).toFixed(1)} to ${Math.max(...loads).toFixed(1)}.`,
);
console.log(`Took ${Math.round(process.uptime())} s. Targets missed: ${missed}.`);
process.exitCode = missed > 0 ? 1 : 0;
