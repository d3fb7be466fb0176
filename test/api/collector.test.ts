import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { beforeEach, describe, expect, it, onTestFinished } from 'vitest';
import { getFleetHealth, getLine, listLines } from '#shared/fleet/contracts';
import { HOUR, MINUTE, SECOND } from '#shared/time/durations';
import { functions } from '../../infra/local/functions';
import { AwsError } from '../../infra/local/service';
import { restoreLine, silenceLine } from '../../infra/simulator/conditions';
import { decodeBlock } from '../../lambdas/telemetry/block-codec';
import { TestPortal, usePortal } from '../support/portal';

async function storedReadings(portal) {
  const blocks = await portal.storedItems('BLOCK#');
  return blocks.flatMap((block) => decodeBlock(Buffer.from(block.rows, 'base64')));
}

describe('the collector', () => {
  const portal = usePortal();
  const statusOf = async (position) => (await portal.admin(getLine, portal.lines[position])).status;
  const online = async () => (await portal.admin(listLines)).counts.online;
  let earlierGaps = [];
  const storedGaps = () => portal.storedItems('GAP#');
  const gaps = async () =>
    (await storedGaps()).filter(({ sk }) => !earlierGaps.includes(sk)).map((gap) => gap.cause);

  beforeEach(async () => {
    portal.faults.clear();
    // Long enough that a new gap does not join the last.
    await portal.passTime(2 * MINUTE);
    await portal.passTime(2 * MINUTE);
    earlierGaps = (await storedGaps()).map(({ sk }) => sk);
  });

  it('stores every row that Starlink sent, once', async () => {
    const before = (await storedReadings(portal)).length;
    portal.starlinkCalls.length = 0;
    await portal.passTime(3 * MINUTE);
    const sent = portal.starlinkCalls
      .filter((call) => call.path === '/telemetry/stream')
      .flatMap((call) => call.reply.body.data.values)
      .filter(([type]) => type !== 'i');
    expect(sent.length).toBeGreaterThan(150);
    expect(await storedReadings(portal)).toHaveLength(before + sent.length);
  });

  it('turns a line offline after five silent minutes, and online with its next reading', async () => {
    const { serviceLineNumber } = portal.lines[0];
    silenceLine(portal.store, serviceLineNumber, portal.clock.now());
    await portal.passTime(4 * MINUTE);
    expect(await statusOf(0)).toBe('online');
    await portal.passTime(2 * MINUTE);
    expect(await statusOf(0)).toBe('offline');
    restoreLine(portal.store, serviceLineNumber, portal.clock.now());
    await portal.passTime(30 * SECOND);
    expect(await statusOf(0)).toBe('online');
  });

  it('reads shuffled columns, nulls and unknown fields, with an expired token', async () => {
    portal.faults.oddStream = true;
    portal.simulator.access.expireTokens();
    await portal.passTime(6 * MINUTE);
    expect([await online(), await statusOf(7)]).toEqual([9, 'no_service']);
    expect((await storedReadings(portal)).some((reading) => reading.values[0] === null)).toBe(true);
  });

  it('turns nothing offline during two minutes of 429s', async () => {
    portal.faults.add({ effect: { status: 429 } });
    await portal.passTime(2 * MINUTE);
    expect([await online(), await gaps()]).toEqual([9, []]);
  });

  it('calls the fleet unknown while the stream is silent, and catches up after', async () => {
    portal.faults.streamStalled = true;
    await portal.passTime(3 * HOUR);
    expect([await statusOf(0), (await portal.admin(getFleetHealth)).stale]).toEqual([
      'unknown',
      true,
    ]);
    portal.faults.clear();
    await portal.passTime(0);
    expect([await online(), await gaps()]).toEqual([9, []]);
  });

  it('records a gap when a reply is lost after the cursor moved', async () => {
    portal.faults.add({ times: 1, path: /stream/, effect: 'reply-lost' });
    await portal.passTime(15 * SECOND);
    expect(await gaps()).toEqual(['read_lost']);
  });

  it('records a gap when it cannot store a read', async () => {
    const refuse = async (call, proceed) => {
      if (call.action === 'BatchWriteItem') throw new AwsError('ValidationException', 'Injected');
      return proceed();
    };
    portal.host.interceptors.add(refuse);
    await portal.passTime(15 * SECOND);
    portal.host.interceptors.delete(refuse);
    expect(await gaps()).toContain('store_failed');
  });

  it('lets one collector read at a time, and records a gap when that one dies', async () => {
    portal.faults.add({ times: 1, path: /stream/, effect: 'reply-hangs' });
    const { invokeQuietly, find } = functions.of(portal.host);
    const reads = () => portal.starlinkCalls.filter((call) => call.path.includes('stream')).length;
    const before = reads();
    void invokeQuietly('collector', {});
    await expect.poll(reads, { timeout: 30_000 }).toBe(before + 1);
    await invokeQuietly('collector', {});
    expect(reads()).toBe(before + 1);

    await find('collector').runner.kill();
    await portal.passTime(2 * MINUTE);
    expect([await online(), await gaps()]).toEqual([
      9,
      expect.arrayContaining(['collector_stopped']),
    ]);
  });
});

const samplePath = process.env.STARLINK_TELEMETRY_SAMPLE;

it.skipIf(!samplePath)(
  "reads Starlink's real reply from another server (needs STARLINK_TELEMETRY_SAMPLE)",
  async () => {
    const sample = readFileSync(samplePath, 'utf8');
    const terminalRows = JSON.parse(sample).data.values.filter(([type]) => type === 'u');
    const ids = [...new Set(terminalRows.map((row) => row[2].slice(2)))];
    const listing = (results) => ({ content: { isLastPage: true, results } });
    const replies = {
      token: { access_token: 'token', expires_in: 900 },
      account: { content: { accountNumber: 'ACC-1-1-1' } },
      'service-lines': listing(ids.map((_, at) => ({ serviceLineNumber: `SL-${at}-1-1` }))),
      'user-terminals': listing(
        ids.map((id, at) => ({ userTerminalId: id, serviceLineNumber: `SL-${at}-1-1` })),
      ),
    };
    const server = createServer((request, response) => {
      const name = request.url.split('?')[0].split('/').at(-1);
      response.end(name === 'stream' ? sample : JSON.stringify(replies[name] ?? listing(null)));
    });
    await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
    const portal = new TestPortal();
    onTestFinished(() => portal.stop().then(() => server.close()));
    const environment = { STARLINK_ORIGIN: `http://127.0.0.1:${server.address().port}` };
    await portal.start({ connected: false, environment, now: terminalRows[0][1] / 1e6 });
    await portal.connect({ clientId: 'any', clientSecret: 'any' });

    expect((await portal.admin(listLines)).counts).toEqual({
      all: ids.length,
      online: ids.length - 1,
      offline: 1,
    });
    const latencies = (await storedReadings(portal)).map((reading) => reading.values[2]);
    expect(latencies.sort()).toEqual(terminalRows.map((row) => row[6]).sort());
  },
);
