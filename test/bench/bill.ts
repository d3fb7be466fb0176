import * as z from 'zod';
import { DAY, MINUTE, SECOND } from '#shared/time/durations';
import { ASSUMED, MONTH, PRICES } from './assumptions';
import { ITEM_OVERHEAD } from './storage';
import { entriesOf, sum, times, totalOf } from './tally';

const GB = 2 ** 30;
const MINUTES = MONTH / MINUTE;
const STAFF_MINUTES = (MINUTES * ASSUMED.browserHoursPerDay) / 24;
const LIST_POLLS_PER_MINUTE = 2;

export function coreShare(memoryMb) {
  return Math.min(1, memoryMb / ASSUMED.wholeCoreMb);
}

/** The collector waits on the stream whenever it is not working, so it is billed for the whole month. */
function collectorDollars(memoryMb) {
  return (MONTH / SECOND) * (memoryMb / 1024) * PRICES.gbSecond;
}

/** Calls are taken to be made one at a time, which overstates work that overlaps them. */
export function billedMs(tally, name, memoryMb) {
  const starlinkCalls = name === 'jobs' ? (tally.starlinkCalls ?? 0) : 0;
  return (
    (tally[`cpuMs:${name}`] ?? 0) / coreShare(memoryMb) +
    (tally[`awsCalls:${name}`] ?? 0) * ASSUMED.awsCallMs +
    starlinkCalls * ASSUMED.starlinkCallMs
  );
}

function priced(portal, tally) {
  let lambda = totalOf(tally, 'invocations') * PRICES.invocation;
  for (const [name, { memoryMb }] of portal.runners) {
    if (name === 'collector') continue;
    lambda += (billedMs(tally, name, memoryMb) / SECOND) * (memoryMb / 1024) * PRICES.gbSecond;
  }
  return {
    writes: totalOf(tally, 'writeUnits') * PRICES.writeUnit,
    reads: totalOf(tally, 'readUnits') * PRICES.readUnit,
    lambda,
  };
}

/** How often a group's pages are sent one of these hints, and how many reads that makes them repeat. */
function promptedIn({ operations }, hints, listeners) {
  const readsOn = (topics) =>
    operations.filter((each) => topics.split(',').some((topic) => each.topics.includes(topic)));
  return sum(
    ...hints.map(([topics, count]) => ({
      deliveries: count * listeners,
      requests: count * listeners * readsOn(topics).length,
    })),
  );
}

/** The measured minute, plus what hints from outside it make the pages fetch. */
function monthOfBrowsers(staff, scheduled, collecting) {
  const ofSchedules = sum(...Object.values(scheduled));
  // Staff hear every hint, and the collector's are in their minute. A customer hears only of their own.
  const toStaff = entriesOf(ofSchedules, 'hints');
  const toClients = entriesOf(sum(ofSchedules, collecting), 'clientHints');
  const prompted = sum(
    ...staff.groups.map((group) =>
      group.areCustomers
        ? promptedIn(group, toClients, ASSUMED.shareOfCustomersOnline)
        : promptedIn(group, toStaff, group.browsers),
    ),
    // The end of a sync makes a page reread its lines.
    ...staff.groups.map((group) => {
      const syncs = [['lines', scheduled['fleet-sync'].syncs]];
      return { requests: promptedIn(group, syncs, group.browsers).requests };
    }),
  );
  const browsers = staff.groups.reduce((total, group) => total + group.browsers, 0);
  const share = STAFF_MINUTES / MINUTES;
  const requests = staff.requests * STAFF_MINUTES + prompted.requests * share;
  const deliveries = prompted.deliveries * share;
  // Sending a hint reads each listener's profile, and then posts to their socket.
  const delivering = {
    'service:execute-api': deliveries,
    'readUnits:pages': deliveries,
    'awsCalls:realtime': 2 * deliveries,
  };
  return {
    browsers,
    requests,
    tally: sum(times(staff.perMinute, requests / staff.requests), delivering),
  };
}

function otherServices(portal, tally, { browsers, requests }) {
  const count = (type) => portal.host.template.resources(type, z.object({})).length;
  const calls = (service) => tally[`service:${service}`] ?? 0;
  const polls = count('AWS::Lambda::EventSourceMapping') * ASSUMED.queuePollsPerMinute * MINUTES;
  const logged =
    tally.logBytes + (totalOf(tally, 'invocations') + requests) * ASSUMED.logBytesPerCall;
  return {
    'HTTP API': requests * PRICES.httpRequest,
    'WebSocket API':
      calls('execute-api') * PRICES.socketMessage + browsers * STAFF_MINUTES * PRICES.socketMinute,
    EventBridge: (calls('events') + tally.firings) * PRICES.event,
    // A message is sent, received and deleted.
    SQS: (3 * calls('sqs') + polls) * PRICES.queueRequest,
    'Secrets Manager':
      count('AWS::SecretsManager::Secret') * PRICES.secret +
      calls('secretsmanager') * PRICES.secretRead,
    'CloudWatch alarms, metrics and dashboard':
      count('AWS::CloudWatch::Alarm') * PRICES.alarm +
      portal.metricNames.size * PRICES.metric +
      count('AWS::CloudWatch::Dashboard') * PRICES.dashboard,
    'CloudWatch logs': (logged / GB) * PRICES.logGb,
    'Map tiles': browsers * ASSUMED.tilesPerBrowserPerDay * (MONTH / DAY) * PRICES.tile,
  };
}

/** Dollars a month: DynamoDB and Lambda by cause, and the other services by name. */
export function billOf(portal, { collector, scheduled, staff, storage }) {
  const collecting = times(collector.perMinute, MINUTES);
  const browsers = monthOfBrowsers(staff, scheduled, collecting);
  const causes = { collector: collecting, ...scheduled, browsers: browsers.tally };
  const items = Object.fromEntries(
    Object.entries(causes).map(([cause, tally]) => [cause, priced(portal, tally)]),
  );
  items.collector.lambda += collectorDollars(portal.runners.get('collector').memoryMb);
  for (const [name, bytes] of Object.entries(storage)) {
    items[`stored ${name}`] = { storage: (bytes / GB) * (PRICES.storedGb + PRICES.recoveryGb) };
  }
  const total = Object.values(items)
    .flatMap(Object.values)
    .reduce((a, b) => a + b);
  return {
    items,
    total,
    others: otherServices(portal, sum(...Object.values(causes)), browsers),
  };
}

/** Writes, 30 days of rows and the polled lists. Its Lambda time is left out, which flatters it. */
export function baselineBill(baseline, rowsPerMinute) {
  const storedGb =
    (rowsPerMinute * ((30 * DAY) / MINUTE) * (baseline.rowBytes + ITEM_OVERHEAD)) / GB;
  const lists = ASSUMED.browsers.overview * LIST_POLLS_PER_MINUTE * STAFF_MINUTES;
  return (
    rowsPerMinute * MINUTES * baseline.writeUnitsPerRow * PRICES.writeUnit +
    storedGb * PRICES.storedGb +
    lists * baseline.list.readUnits * PRICES.readUnit
  );
}
