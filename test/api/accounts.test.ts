import { describe, expect, it } from 'vitest';
import { connectAccount, listAccounts } from '#shared/accounts/contracts';
import { getFleetHealth, listLines } from '#shared/fleet/contracts';
import { ADMIN, usePortal } from '../support/portal';

describe('connecting a Starlink account', () => {
  const portal = usePortal({ connected: false });
  const connect = (changes) => portal.admin(connectAccount, { ...portal.credential, ...changes });

  it('says that wrong credentials are wrong, and saves nothing', async () => {
    await expect(connect({ clientSecret: 'wrong' })).rejects.toMatchObject({
      status: 400,
      message: expect.stringContaining('Starlink rejected the Client ID or API Key'),
    });
    expect(await portal.admin(listAccounts)).toEqual({ items: [] });
  });

  it('refuses an account number that the credentials do not belong to', async () => {
    await expect(connect({ accountNumber: 'ACC-1-2-3' })).rejects.toMatchObject({
      fields: { accountNumber: expect.stringContaining(portal.accountNumber) },
    });
  });

  it('does not blame the credentials when Starlink is down', async () => {
    portal.faults.add({ effect: { status: 503 } });
    await expect(connect({})).rejects.toMatchObject({ status: 502, code: 'starlink_unavailable' });
    portal.faults.clear();
    expect(await portal.admin(getFleetHealth)).toMatchObject({ connected: false });
  });

  it.each([
    [{ clientId: 'x' }, 400, 'clientSecret: API Key is required'],
    ['{"clientId":', 400, 'not valid JSON'],
    [{ clientId: 'x'.repeat(1_100_000) }, 413, 'larger than 1 MB'],
  ])('names what is wrong with bad input %#', async (body, status, message) => {
    const reply = await portal.request(ADMIN, 'POST', '/accounts', body);
    expect([reply.status, reply.body.error.message]).toEqual([
      status,
      expect.stringContaining(message),
    ]);
  });
});

describe('connecting with the right credentials', () => {
  const portal = usePortal({ connected: false });

  it('reads the account number, syncs, and keeps the secret out of replies and tables', async () => {
    const credential = { ...portal.credential, accountNumber: undefined };
    const account = await portal.admin(connectAccount, credential);
    await portal.settle();
    expect(account.accountNumber).toBe(portal.accountNumber);
    expect((await portal.admin(listLines)).total).toBe(12);
    const everything = JSON.stringify([account, await portal.storedItems()]);
    expect(everything).toContain('account.credentials_saved');
    expect(everything).not.toContain(portal.credential.clientSecret);
  });
});
