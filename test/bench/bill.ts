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

/** The measured minute, plus what the schedules' hints make the pages fetch. */
function monthOfBrowsers(staff, scheduled) {
  // The end of a sync makes an overview reread its list and its map.
  let prompted = (scheduled['fleet-sync']['hints:jobs'] ?? 0) * 2 * ASSUMED.browsers.overview;
  const hints = entriesOf(sum(...Object.values(scheduled)), 'hints');
  for (const [topics, count] of hints) {
    const listens = (operation) =>
      operation.topics.some((topic) => topics.split(',').includes(topic));
    for (const group of staff.groups) {
      prompted += count * group.browsers * group.operations.filter(listens).length;
    }
  }
  const browsers = staff.groups.reduce((total, group) => total + group.browsers, 0);
  const share = STAFF_MINUTES / MINUTES;
  const requests = (staff.requests + staff.rarePolls) * STAFF_MINUTES + prompted * share;
  const deliveries = share * browsers * hints.reduce((total, [, count]) => total + count, 0);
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
  const browsers = monthOfBrowsers(staff, scheduled);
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
