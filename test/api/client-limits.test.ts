import { beforeAll, beforeEach, expect, it } from 'vitest';
import { getLinePlan } from '#shared/line-actions/contracts';
import { getRouterSettings } from '#shared/routers/contracts';
import { rebootRouter } from '#shared/telemetry/contracts';
import { MINUTE } from '#shared/time/durations';
import { refreshLineUsage } from '#shared/usage/contracts';
import { usePortal } from '../support/portal';
import { simulatedRouters } from '../support/routers';

// One client may make 8 calls a minute, and all clients 16. Opening a router's settings takes 4.
const portal = usePortal({ lines: 8, environment: { STARLINK_CALLS_PER_MINUTE: '40' } });
const { routerAt } = simulatedRouters(portal);
const [ANN, AMY, BOB, CAT] = ['ann', 'amy', 'bob', 'cat'].map((name) => `${name}@example.com`);

const lineAt = (position) => ({ serviceLineNumber: portal.lines[position].serviceLineNumber });
const statusOf = (call) =>
  call.then(
    () => 200,
    (error) => error.status,
  );
const refresh = (email, position) => portal.as(email)(refreshLineUsage, lineAt(position));
const usageRows = async () =>
  (await portal.storedItems('AUDIT')).filter((row) => row.action === 'usage.synced');

async function openThrice(email, position) {
  const statuses = [];
  while (statuses.length < 3) {
    const call = portal.as(email)(getRouterSettings, { routerId: routerAt(position) });
    statuses.push(await statusOf(call));
  }
  return statuses;
}

beforeAll(async () => {
  for (const [position, emails] of [[ANN, AMY], [BOB], [CAT]].entries()) {
    const { clientId } = await portal.addClient(`Client ${position}`, [portal.lines[position]]);
    for (const email of emails) await portal.addUser(email, 'client', [clientId]);
  }
});

beforeEach(() => {
  portal.faults.clear();
  portal.clock.advance(6 * MINUTE);
});

it('limits each client and all of them together, and leaves room for staff and jobs', async () => {
  expect(await openThrice(ANN, 0)).toEqual([200, 200, 429]);
  await expect(refresh(AMY, 0)).rejects.toThrow('Your organisation has made many');
  expect(await openThrice(BOB, 1)).toEqual([200, 200, 429]);
  await expect(refresh(CAT, 2)).rejects.toThrow('requests are used up');

  const sent = portal.starlinkCalls.length;
  await portal.fire('router-config-sync');
  expect(portal.starlinkCalls.slice(sent).map((call) => call.path)).toContain('/routers/configs');
  expect(await portal.admin(getLinePlan, lineAt(0))).toMatchObject({ active: true });
});

it('keeps one audit row for a run of refused calls', async () => {
  await openThrice(ANN, 0);
  const before = (await usageRows()).length;
  for (let count = 0; count < 5; count++) expect(await statusOf(refresh(AMY, 0))).toBe(429);
  expect(await usageRows()).toHaveLength(before + 1);
});

it("cools down a line's refresh for its client's users, and not for staff", async () => {
  await refresh(ANN, 0);
  const before = (await usageRows()).length;
  await expect(refresh(AMY, 0)).rejects.toMatchObject({ status: 429, code: 'cooling_down' });
  expect(await usageRows()).toHaveLength(before);
  expect(await statusOf(refresh(BOB, 0))).toBe(404);
  expect(await statusOf(portal.admin(refreshLineUsage, lineAt(0)))).toBe(200);
  portal.clock.advance(MINUTE);
  expect(await statusOf(refresh(AMY, 0))).toBe(200);
});

it('cools down a reboot, unless Starlink refused it', async () => {
  const reboot = (email, routerId = routerAt(0)) =>
    statusOf(portal.as(email)(rebootRouter, { ...lineAt(0), routerId }));
  portal.faults.add({ times: 1, path: /reboot/, effect: { refusal: 'Busy' } });
  expect([await reboot(ANN), await reboot(ANN)]).toEqual([422, 200]);
  portal.clock.advance(4 * MINUTE);
  expect(await reboot(AMY, `Router-${routerAt(0)}`)).toBe(429);
  portal.clock.advance(MINUTE);
  expect(await reboot(AMY)).toBe(200);
});
