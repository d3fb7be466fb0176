import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { TokenCache } from './tokens';
import { send } from './transport';

const fetched = vi.fn();
const REBOOT = { method: 'POST', path: '/user-terminals/1/reboot' };
const paths = () => fetched.mock.calls.map(([url]) => new URL(url).pathname);

/** `slowStep` takes a minute, as it does in a function that is frozen there. */
function connection(slowStep = undefined) {
  const step = (name) => name === slowStep && vi.setSystemTime(Date.now() + 60_000);
  fetched.mockImplementation(async () => {
    step('token');
    return Response.json({ access_token: 'token' });
  });
  const tokens = new TokenCache(async () => {
    step('secret');
    return { clientId: 'id', clientSecret: 'secret' };
  });
  const deadline = Date.now() + 30_000;
  step('start');
  return { tokens, deadline, spendBudget: async () => void step('budget') };
}

beforeEach(() => {
  vi.useFakeTimers({ toFake: ['Date'] });
  vi.stubGlobal('fetch', fetched.mockReset());
  vi.stubEnv('STARLINK_ORIGIN', 'http://starlink.invalid');
});
afterEach(() => vi.useRealTimers().unstubAllGlobals().unstubAllEnvs());

it.each([
  ['start', []],
  ['budget', []],
  ['secret', []],
  ['token', ['/api/auth/connect/token']],
])('starts no call once the deadline has passed at the %s', async (slowStep, sent) => {
  await expect(send(connection(slowStep), REBOOT)).rejects.toThrow('No time was left');
  expect(paths()).toEqual(sent);
});

it('sends a space as %20, and a plus as %2B', async () => {
  await send(connection(), { method: 'GET', path: '/x', query: { reason: 'moved to A+B' } });
  expect(fetched.mock.lastCall[0].search).toBe('?reason=moved%20to%20A%2BB');
});
