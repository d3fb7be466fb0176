import { randomUUID } from 'node:crypto';
import { SignJWT, generateKeyPair, decodeJwt } from 'jose';
import { beforeAll, describe, expect, it } from 'vitest';
import { createApiKey, listApiKeys, revokeApiKey } from '#shared/api-keys/contracts';
import { getBatch, startBatch } from '#shared/batches/contracts';
import { createClient, listClients, unassignUser } from '#shared/clients/contracts';
import { getLine, listLines } from '#shared/fleet/contracts';
import { DAY, HOUR, MINUTE, toIso } from '#shared/time/durations';
import { updateUser } from '#shared/users/contracts';
import { tokenFor } from '../../infra/local/api-caller';
import { atResult } from '../support/batches';
import { ADMIN, usePortal } from '../support/portal';

const portal = usePortal({ lines: 12 });
let clientId, otherId;

beforeAll(async () => {
  ({ clientId } = await portal.addClient('Example Clinics', [portal.lines[0]]));
  ({ clientId: otherId } = await portal.addClient('Example Mines', [portal.lines[1]]));
});

const makeKey = (terms = {}, maker = ADMIN) =>
  portal.as(maker)(createApiKey, { name: 'CRM', scopes: ['read'], ...terms });
const statusOf = async (key, path = '/lines') => (await portal.request(key, 'GET', path)).status;
const newUser = (role, ...rest) => portal.addUser(`${randomUUID()}@example.com`, role, ...rest);

async function listed({ keyId }, email = ADMIN) {
  const { items } = await portal.as(email)(listApiKeys, {});
  return items.find((each) => each.keyId === keyId);
}

describe('the authorizer', () => {
  it('refuses a wrong secret, a forged token and an expired one with 401', async () => {
    const { secret } = await makeKey();
    const token = await tokenFor(portal.host, ADMIN);
    const { privateKey } = await generateKeyPair('RS256');
    const forge = (kid) =>
      new SignJWT(decodeJwt(token)).setProtectedHeader({ alg: 'RS256', kid }).sign(privateKey);
    const unsigned = `${Buffer.from('{"alg":"none"}').toString('base64url')}.${token.split('.')[1]}.`;
    const wrongSecret = secret.slice(0, -1) + (secret.endsWith('0') ? '1' : '0');
    const wrong = [wrongSecret, 'spk_', 'text', unsigned, await forge('local'), await forge('new')];
    for (const each of wrong) expect(await statusOf({ secret: each }), each).toBe(401);

    expect(await statusOf({ secret: token })).toBe(200);
    portal.clock.advance(16 * MINUTE);
    expect(await statusOf({ secret: token })).toBe(401);
    expect(await statusOf({ secret })).toBe(200);
  });
});

describe('an API key', () => {
  it('is shown once, stored hashed, and named in the audit log', async () => {
    const key = await makeKey({ name: 'Sales CRM', scopes: ['clients'] });
    expect(await listed(key)).toMatchObject({ state: 'active', lastUsedAt: null });
    await portal.asKey(key)(createClient, { name: 'Example Farms' });

    const stored = await portal.storedItems();
    const { body } = await portal.request(ADMIN, 'GET', '/api-keys');
    expect(JSON.stringify([stored, body])).not.toContain(key.secret.slice(-64));
    expect(JSON.stringify(body)).not.toContain('secret');
    expect(stored.filter(({ actor }) => actor?.keyId === key.keyId)).toMatchObject([
      { action: 'client.created', actor: { userId: null, name: 'Sales CRM (API key)' } },
    ]);
    expect((await listed(key)).lastUsedAt).toEqual(expect.any(String));
  });

  it('names the scope that a call lacks', async () => {
    const call = portal.asKey(await makeKey());
    await expect(call(createClient, { name: 'Example Ports' })).rejects.toMatchObject({
      status: 403,
      message: 'This needs a key with the scope clients',
    });
  });

  it('is refused from the call after its revocation', async () => {
    const key = await makeKey();
    expect(await statusOf(key)).toBe(200);
    await portal.admin(revokeApiKey, { keyId: key.keyId });
    expect(await statusOf(key)).toBe(401);
    expect(await listed(key)).toBeUndefined();
  });

  it('expires when it was told to, or in a year, or never', async () => {
    const brief = await makeKey({ expiresAt: toIso(portal.clock.now() + HOUR) });
    const [usual, lasting] = [await makeKey(), await makeKey({ expiresAt: null })];
    const statuses = () => Promise.all([brief, usual, lasting].map((key) => statusOf(key)));
    expect(await statuses()).toEqual([200, 200, 200]);
    portal.clock.advance(364 * DAY);
    expect(await statuses()).toEqual([401, 200, 200]);
    portal.clock.advance(2 * DAY);
    expect(await statuses()).toEqual([401, 401, 200]);
    expect(await listed(usual)).toMatchObject({ state: 'expired' });
    await expect(makeKey({ expiresAt: '2020-01-01T00:00:00Z' })).rejects.toThrow('in the future');
  });

  it('stops at its own limit among simultaneous calls, until the next minute', async () => {
    const [key, another] = [await makeKey({ callsPerMinute: 5 }), await makeKey()];
    portal.clock.advance(MINUTE - (portal.clock.now() % MINUTE));
    const replies = await Promise.all(
      Array.from({ length: 12 }, () => portal.request(key, 'GET', '/me/clients')),
    );
    const refused = replies.filter(({ status }) => status === 429);
    expect(replies.filter(({ status }) => status === 200)).toHaveLength(5);
    expect(refused).toHaveLength(7);
    expect(refused[0].headers.get('retry-after')).toMatch(/^[1-9]\d?$/);
    expect(await statusOf(another)).toBe(200);
    portal.clock.advance(MINUTE);
    expect(await statusOf(key)).toBe(200);
  });

  it('loses what its maker loses', async () => {
    const { userId, email } = await newUser('admin');
    const key = await makeKey({}, email);
    const statuses = async () => [await statusOf(key), await statusOf(key, '/payments')];
    expect(await statuses()).toEqual([200, 200]);
    await portal.admin(updateUser, { userId, role: 'tech_admin' });
    expect(await statuses()).toEqual([200, 403]);
    await portal.admin(updateUser, { userId, enabled: false });
    expect(await statuses()).toEqual([403, 403]);
    expect(await listed(key)).toMatchObject({ state: 'suspended' });
  });

  it('has its batch stopped by its revocation', async () => {
    const key = await makeKey({ scopes: ['read', 'operate', 'clients'] });
    const serviceLineNumbers = portal.lines.slice(4, 7).map((line) => line.serviceLineNumber);
    const { clientId: newId } = await portal.addClient('Example Lodges');
    atResult(portal, 0, async (proceed) => {
      await portal.admin(revokeApiKey, { keyId: key.keyId });
      return proceed();
    });
    const { batchId } = await portal.asKey(key)(startBatch, {
      requestId: 'assign',
      command: { type: 'assign_lines', clientId: newId },
      serviceLineNumbers,
    });
    await portal.settle();
    const { counts } = await portal.admin(getBatch, { batchId });
    expect(counts).toMatchObject({ succeeded: 1, cancelled: 2 });
  });
});

describe("a client's key", () => {
  it('sees that client alone, though an admin made it', async () => {
    const call = portal.asKey(await makeKey({ clientId }));
    const { items } = await call(listLines, {});
    expect(items.map((line) => line.clientId)).toEqual([clientId]);
    await expect(call(getLine, portal.lines[1])).rejects.toMatchObject({ status: 404 });
    await expect(call(listClients, {})).rejects.toMatchObject({ status: 403 });
  });

  it('is made by a manager for their own client only, and ends with their access', async () => {
    const { userId, email } = await newUser('client', [clientId], 'manager');
    await expect(makeKey({}, email)).rejects.toThrow('Choose the client');
    await expect(makeKey({ clientId: otherId }, email)).rejects.toMatchObject({ status: 404 });
    await expect(makeKey({ clientId, scopes: ['billing'] }, email)).rejects.toThrow(
      'cannot have the scope billing',
    );
    const key = await makeKey({ clientId }, email);
    expect(await statusOf(key)).toBe(200);
    await portal.admin(unassignUser, { clientId, userId });
    expect(await statusOf(key)).toBe(403);
  });

  it("is listed to its client's managers, unless staff made it", async () => {
    const maker = await newUser('client', [clientId], 'manager');
    const colleague = await newUser('client', [clientId], 'manager');
    const stranger = await newUser('client', [otherId], 'manager');
    const tech = await newUser('tech_admin');
    const [own, staffs] = [await makeKey({ clientId }, maker.email), await makeKey({ clientId })];
    expect(await listed(own, colleague.email)).toMatchObject({ clientName: 'Example Clinics' });
    expect(await listed(own, stranger.email)).toBeUndefined();
    expect(await listed(own, tech.email)).toBeUndefined();
    expect(await listed(staffs, maker.email)).toBeUndefined();
    await expect(
      portal.as(maker.email)(revokeApiKey, { keyId: staffs.keyId }),
    ).rejects.toMatchObject({ status: 404 });
  });
});
