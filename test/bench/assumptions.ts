import { DAY, HOUR } from '#shared/time/durations';

export const MONTH = 730 * HOUR;

/** What the local host cannot measure. */
export const ASSUMED = {
  awsCallMs: 5,
  starlinkCallMs: 500,
  /** Lambda gives a whole core at this size, and a share of one below it. */
  wholeCoreMb: 1769,
  /** DynamoDB deletes expired items up to two days late. */
  expiryDelay: 2 * DAY,
  outagesPerLinePerDay: 1,
  browsers: { overview: 15, line: 5 },
  linesPerClient: 15,
  shareOfCustomersOnline: 0.1,
  browserHoursPerDay: 10,
  tilesPerBrowserPerDay: 300,
  /** Lambda's own lines for an invocation, or a line of the access log. */
  logBytesPerCall: 400,
  /** An idle event source keeps five long polls of 20 seconds open. */
  queuePollsPerMinute: 15,
};

/** US dollars in us-east-1, without free tiers. */
export const PRICES = {
  writeUnit: 0.625e-6,
  readUnit: 0.125e-6,
  storedGb: 0.25,
  recoveryGb: 0.2,
  invocation: 0.2e-6,
  gbSecond: 0.0000133334,
  httpRequest: 1e-6,
  socketMessage: 1e-6,
  socketMinute: 0.25e-6,
  event: 1e-6,
  queueRequest: 0.4e-6,
  secret: 0.4,
  secretRead: 5e-6,
  metric: 0.3,
  alarm: 0.1,
  dashboard: 3,
  logGb: 0.5,
  tile: 0.04e-3,
};

export function targetsFor(lines) {
  const isLarge = lines > 3000;
  return {
    dollars: isLarge ? 150 : 35,
    writeUnitsPerRow: 0.02,
    ingestRatio: 20,
    collectorMb: isLarge ? 512 : 256,
    freshnessSeconds: 30,
    list: { readUnits: isLarge ? 15 : 10, kb: 30, ms: isLarge ? 120 : 50 },
    readMs: isLarge ? 250 : 80,
    coldMs: isLarge ? 2000 : 1000,
    subjectUnits: 25,
    monthEndSeconds: isLarge ? 300 : 60,
    charts: { '15m': 15, '12h': 400, '30d': 50 },
    usageCalls: Math.ceil(lines / 250),
    positionsKb: isLarge ? 500 : 50,
    loadRatio: isLarge ? 2 : 1.2,
  };
}
