import { gunzipSync } from 'node:zlib';
import { expect, it } from 'vitest';
import { getLine, listLines } from '#shared/fleet/contracts';
import { getLineUptime } from '#shared/outages/contracts';
import { MINUTE } from '#shared/time/durations';
import { runAsJob } from '../support/as-job';
import { usePortal } from '../support/portal';

const ITEM_LIMIT = 400 * 1024;

const portal = usePortal({ lines: 30, now: '2027-03-10T00:00:00Z' });
const grow = (event) =>
  runAsJob(portal, new URL('../support/growth-job.ts', import.meta.url), event);

it("collects again, with every outage kept, once a day's outages have outgrown their item", async () => {
  const { accountNumber, lines } = portal;
  await portal.passTime(MINUTE);
  const day = { accountNumber, date: '2027-03-10', stored: 12_000, waiting: 6000 };
  expect(await grow(day)).toBeGreaterThan(ITEM_LIMIT);

  await portal.passTime(6 * MINUTE);
  expect((await portal.admin(getLine, lines[0])).status).toBe('online');
  expect(await portal.storedItems(`OUTAGES#${accountNumber}#journal`)).toEqual([]);
  const { outages } = await portal.admin(getLineUptime, lines[0]);
  expect(outages.length).toBeGreaterThan(0);
  const sheets = await portal.storedItems(`OUTAGES#${accountNumber}#2027-03`);
  const kept = sheets.flatMap(({ spells }) =>
    JSON.parse(gunzipSync(Buffer.from(spells, 'base64')).toString()),
  );
  expect(kept.filter(({ kind }) => kind === 'no_service')).toHaveLength(18_000);
});

it("syncs and assigns once the lines' history has outgrown their shard", async () => {
  expect(await grow({ perLine: 600 })).toBeGreaterThan(2 * ITEM_LIMIT);
  await portal.sync();
  const client = await portal.addClient('Acme', [portal.lines[0], portal.lines[29]]);

  const pending = (await portal.storedItems('FLEET')).filter(({ sk }) => sk.startsWith('CHANGE#'));
  expect(pending).toEqual([]);
  await portal.restart();
  expect((await portal.admin(listLines)).total).toBe(30);
  expect((await portal.admin(listLines, { clientId: client.clientId })).total).toBe(2);
});
