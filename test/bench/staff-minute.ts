import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { WebSocket } from 'ws';
import { API_PREFIX } from '#shared/api/operation';
import { operations } from '#shared/api/operations';
import { createSocketTicket } from '#shared/realtime/contracts';
import { getLatestTelemetry } from '#shared/telemetry/contracts';
import { MINUTE, SECOND } from '#shared/time/durations';
import { callerFor, tokenFor } from '../../infra/local/api-caller';
import { PERIOD_MS } from '../../infra/simulator/telemetry/readings';
import { ASSUMED } from './assumptions';
import { coreShare } from './bill';
import { STREAM } from './metered-portal';
import { signIn } from './pages';
import { percentile, sum, times } from './tally';
import { alignWithStream, chartedDish, onStatusWrite } from './telemetry';

const SERVING = ['api', 'admin-api', 'authorizer', 'public-api', 'realtime'];
/** As long as the slowest poll, so that each is seen. */
const MINUTES = 5;

function operationAt(url) {
  const path = new URL(url).pathname.slice(API_PREFIX.length);
  const fitting = operations.filter(
    (each) =>
      each.method === 'GET' && new RegExp(`^${each.path.replace(/\{\w+\}/g, '[^/]+')}$`).test(path),
  );
  return fitting.find((each) => each.path === path) ?? fitting[0];
}

async function addStaff(portal, name) {
  const users = Array.from({ length: ASSUMED.browsers[name] }, (_, n) => ({
    email: `${name}${n}@example.com`,
  }));
  for (const { email } of users) await portal.addStaff(email);
  return users;
}

/** One real page, and other users who hold a socket and repeat each of its reads. */
async function openGroup(browser, portal, [first, ...rest], path) {
  portal.setPassword(first.email);
  const page = await signIn(browser, portal, first.email);
  if (path) await page.goto(path);
  await page.waitForLoadState('networkidle');

  const others = [];
  for (const { email, clientId } of rest) {
    const socket = new WebSocket((await callerFor(portal.host, email)(createSocketTicket, {})).url);
    await once(socket, 'open');
    others.push({
      socket,
      clientId,
      authorization: `Bearer ${await tokenFor(portal.host, email)}`,
    });
  }
  const reads = [];
  const repeat = async (url) => {
    for (const { clientId, authorization } of others) {
      const own = clientId ? url.replaceAll(first.clientId, clientId) : url;
      const response = await fetch(own, { headers: { authorization } });
      await response.arrayBuffer();
      if (!response.ok) portal.errors.push(`${url} answered ${response.status}`);
    }
  };
  const onRequest = (request) => {
    const url = request.url();
    if (request.method() !== 'GET' || !url.startsWith(portal.host.origin + API_PREFIX)) return;
    reads.push({ operation: operationAt(url), at: performance.now(), repeated: repeat(url) });
  };
  return {
    browsers: 1 + rest.length,
    reads,
    areCustomers: Boolean(first.clientId),
    async follow(ms) {
      page.on('request', onRequest);
      await sleep(ms);
      page.off('request', onRequest);
      await Promise.all(reads.map((read) => read.repeated));
    },
    async close() {
      await page.context().close();
      for (const { socket } of others) socket.close();
    },
  };
}

/** Notes how old each row is when its read has been stored. Returns a stop that gives the ages. */
function watchAges(portal) {
  const ages = [];
  let reply;
  const onCall = (call) => {
    if (call.path === STREAM) reply = call.reply.body.data;
  };
  portal.simulator.on('call', onCall);
  const stop = onStatusWrite(portal, 'VECTOR', () => {
    const column = reply.columnNamesByDeviceType.u.indexOf('UtcTimestampNs');
    const now = portal.clock.now();
    for (const row of reply.values) if (row[0] === 'u') ages.push(now - row[column] / 1e6);
  });
  return () => {
    stop();
    portal.simulator.off('call', onCall);
    return ages;
  };
}

/** Each row then waits for a page's next poll, at any point of the longest interval that was seen. */
function freshness(portal, ages, linePage, tally) {
  const polls = linePage.reads.filter((read) => read.operation === getLatestTelemetry);
  if (polls.length < 2) throw new Error("The line's page did not poll its telemetry");
  const interval = Math.max(...polls.slice(1).map((poll, n) => poll.at - polls[n].at));
  const slowdown = 1 / coreShare(portal.runners.get('collector').memoryMb) - 1;
  const onLambda = (slowdown * tally['cpuMs:collector']) / tally.reads;
  const delays = ages.map((age, n) => age + (interval * ((n % 100) + 0.5)) / 100);
  const here = percentile(delays, 0.95);
  return { here: here / SECOND, onLambda: (here + onLambda) / SECOND };
}

async function collectInRealTime(portal) {
  for (let minute = 0; minute < MINUTES; minute++)
    await Promise.all([portal.fire('telemetry'), sleep(MINUTE)]);
}

/** The mean of some minutes in real time, with the collector running and staff and customers watching. */
export async function measureStaffMinute(browser, portal) {
  const overview = await openGroup(browser, portal, await addStaff(portal, 'overview'));
  const linePath = `/telemetry/${chartedDish(portal).serviceLineNumber}`;
  const linePage = await openGroup(browser, portal, await addStaff(portal, 'line'), linePath);
  const online = Math.ceil(portal.customers.length * ASSUMED.shareOfCustomersOnline);
  const customers = await openGroup(browser, portal, portal.customers.slice(0, online));
  const groups = [overview, linePage, customers];
  // Pages poll less once their sockets have proved themselves.
  await sleep(70 * SECOND);
  // This also warms the functions that answer the pages.
  await portal.fire('telemetry');

  alignWithStream(portal);
  portal.inRealTime = true;
  const stopWatching = watchAges(portal);
  let capacity;
  const tally = await portal.tally(async () => {
    capacity = await portal.database.measure(() =>
      Promise.all([
        collectInRealTime(portal),
        ...groups.map((group) => group.follow(MINUTES * MINUTE)),
      ]),
    );
  });
  portal.inRealTime = false;
  const ages = stopWatching();
  for (const group of groups) await group.close();
  await portal.finishJobs();
  if (tally.reads < (MINUTES * MINUTE) / PERIOD_MS)
    console.error('The machine is too busy for the collector to keep its pace');

  const served = capacity.filter(({ principal }) =>
    SERVING.includes(portal.functionOf.get(principal)),
  );
  const units = (kind) => served.reduce((total, each) => total + each[kind], 0);
  const counters = Object.entries(tally).filter(([counter]) => {
    const [kind, name] = counter.split(':');
    return kind === 'service'
      ? name === 'execute-api'
      : !/hints/i.test(kind) && SERVING.includes(name);
  });
  const used = {
    ...Object.fromEntries(counters),
    'readUnits:pages': units('readUnits'),
    'writeUnits:pages': units('writeUnits'),
  };
  const byOperation = sum(
    ...groups.flatMap(({ browsers, reads }) =>
      reads.map(({ operation }) => ({ [operation.id]: browsers / MINUTES })),
    ),
  );
  return {
    perMinute: times(used, 1 / MINUTES),
    requests: Object.values(byOperation).reduce((a, b) => a + b),
    byOperation,
    groups: groups.map(({ browsers, areCustomers, reads }) => ({
      browsers,
      areCustomers,
      operations: [...new Set(reads.map((read) => read.operation))],
    })),
    freshness: freshness(portal, ages, linePage, tally),
  };
}
