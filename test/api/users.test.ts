import { describe, expect, it } from 'vitest';
import { getMe, inviteUser, listUsers } from '#shared/users/contracts';
import { resendInvitation, resetAuthenticator, updateUser } from '#shared/users/contracts';
import { tokenFor } from '../../infra/local/api-caller';
import { cognito } from '../../infra/local/cognito/service';
import { functions } from '../../infra/local/functions';
import { AwsError } from '../../infra/local/service';
import { callCognito, passwordSignIn } from '../support/cognito';
import { lastMailTo, mailTo } from '../support/mail';
import { ADMIN, PASSWORD, usePortal } from '../support/portal';

const portal = usePortal({ connected: false });

/** A function that keeps calling with the token that the user has now. */
async function withOldToken(email) {
  const headers = { authorization: `Bearer ${await tokenFor(portal.host, email)}` };
  return async (path, method = 'GET') =>
    (await fetch(`${portal.origin}/api/v1${path}`, { method, headers })).status;
}

describe("changing a user's access", () => {
  it('applies a demotion to the next request with the old token, and audits it', async () => {
    const { userId } = await portal.addUser('demoted@example.com', 'admin');
    const get = await withOldToken('demoted@example.com');
    expect(await get('/users')).toBe(200);
    await portal.admin(updateUser, { userId, role: 'tech_admin' });
    expect([await get('/users'), await get('/clients')]).toEqual([403, 200]);
    await portal.admin(updateUser, { userId, role: 'client' });
    expect(await get('/clients')).toBe(403);
    const rows = await portal.storedItems('AUDIT');
    const changes = rows.filter(
      (row) => row.action === 'user.role_changed' && row.subject.id === userId,
    );
    expect(changes.map((row) => `${row.before.role}>${row.after.role}`).sort()).toEqual([
      'admin>tech_admin',
      'tech_admin>client',
    ]);
  });

  it('shuts a disabled user out at once, and ends their sessions for good', async () => {
    const email = 'leaver@example.com';
    const { userId } = await portal.addUser(email, 'tech_admin');
    const { RefreshToken } = (await passwordSignIn(portal, email, PASSWORD)).AuthenticationResult;
    const get = await withOldToken(email);
    await portal.admin(updateUser, { userId, enabled: false });
    expect(await get('/me')).toBe(403);
    expect((await passwordSignIn(portal, email, PASSWORD)).message).toBe('User is disabled.');

    await portal.admin(updateUser, { userId, enabled: true });
    expect(await get('/me')).toBe(401);
    expect(await (await withOldToken(email))('/me')).toBe(200);
    expect(await passwordSignIn(portal, email, PASSWORD)).toHaveProperty('AuthenticationResult');
    expect(await callCognito(portal, 'GetTokensFromRefreshToken', { RefreshToken })).toMatchObject({
      __type: 'NotAuthorizedException',
    });
  });

  it.each([{ role: 'client' }, { enabled: false }])(
    'leaves one of two admins who give each other %o at once',
    async (change) => {
      const pair = await Promise.all(
        ['a', 'b'].map((name) =>
          portal.addUser(`${name}-${Object.keys(change)}@example.com`, 'admin'),
        ),
      );
      // Neither commits until both have been let in as admins.
      const waiting = [];
      const holdCommits = async (call, proceed) => {
        if (call.action === 'TransactWriteItems' && waiting.length < 2) {
          await new Promise((go) => waiting.push(go) === 2 && waiting.forEach((each) => each()));
        }
        return proceed();
      };
      portal.host.interceptors.add(holdCommits);
      const outcomes = await Promise.allSettled(
        pair.map(({ email }, n) =>
          portal.as(email)(updateUser, { userId: pair[1 - n].userId, ...change }),
        ),
      );
      portal.host.interceptors.delete(holdCommits);
      expect(outcomes.map((each) => each.reason?.message ?? 'changed').sort()).toEqual([
        'Only admins can change user roles',
        'changed',
      ]);
      const { items } = await portal.admin(listUsers, { search: `-${Object.keys(change)}@` });
      expect(items.filter((user) => user.role === 'admin' && user.enabled)).toHaveLength(1);
    },
  );

  it("refuses one's own access, an unknown user, an unknown field and view-only staff", async () => {
    const { userId } = await portal.admin(getMe);
    const tech = await portal.addUser('tech@example.com', 'tech_admin');
    const status = async (id, body) =>
      (await portal.request(ADMIN, 'PATCH', `/users/${id}`, body)).status;
    expect(await status(userId, { role: 'client' })).toBe(409);
    expect(await status(userId, { enabled: false })).toBe(409);
    expect(await status('nobody', { enabled: true })).toBe(404);
    expect(await status(tech.userId, { disabled: true })).toBe(400);
    expect(await status(tech.userId, { viewOnly: true })).toBe(400);
  });

  it("keeps a user's clients when they become view-only", async () => {
    const { clientId } = await portal.addClient('Example Farms');
    const { userId, email } = await portal.addUser('viewer@example.com', 'client', [clientId]);
    await portal.admin(updateUser, { userId, viewOnly: true });
    expect(await portal.as(email)(getMe)).toMatchObject({ viewOnly: true, clientIds: [clientId] });
  });
});

describe('an old token', () => {
  it('is refused once the authenticator is reset, and a new one works at once', async () => {
    const { email, userId } = await portal.addUser('reset@example.com', 'tech_admin');
    const get = await withOldToken(email);
    await portal.admin(resetAuthenticator, { userId });
    expect(await get('/me')).toBe(401);
    expect(await (await withOldToken(email))('/me')).toBe(200);
  });

  it('is refused after signing out, while another device stays signed in', async () => {
    const { email } = await portal.addUser('devices@example.com', 'client');
    const [phone, tablet, desk] = await Promise.all([email, email, email].map(withOldToken));
    expect(await phone('/me/session', 'DELETE')).toBe(200);
    expect(await tablet('/me/session', 'DELETE')).toBe(200);
    expect([await phone('/me'), await tablet('/me'), await desk('/me')]).toEqual([401, 401, 200]);
  });

  it('is remembered for the last 20 sessions only', async () => {
    const { email, userId } = await portal.addUser('restless@example.com', 'client');
    let last;
    for (let count = 0; count < 22; count++) {
      last = await withOldToken(email);
      await last('/me/session', 'DELETE');
    }
    expect(await last('/me')).toBe(401);
    const stored = (await portal.storedItems('USERS')).find(({ sk }) => sk === userId);
    expect(stored.endedSessions).toHaveLength(20);
  });

  it('outlives enabling a user who was not disabled', async () => {
    const { email, userId } = await portal.addUser('steady@example.com', 'client');
    const get = await withOldToken(email);
    await portal.admin(updateUser, { userId, enabled: true });
    expect(await get('/me')).toBe(200);
  });
});

const listed = async (search) =>
  (await portal.admin(listUsers, { search, include: 'sign-in' })).items;

async function deleteSelf(target, email) {
  const { AccessToken } = (await passwordSignIn(target, email, PASSWORD)).AuthenticationResult;
  await callCognito(target, 'DeleteUser', { AccessToken });
}

describe('a user who deletes themselves in Cognito', () => {
  const lonely = usePortal({ connected: false });

  it('is shown so, can be disabled, and is invited again with their clients', async () => {
    const { clientId } = await portal.addClient('Example Mills');
    const { email, userId } = await portal.addUser('vanished@example.com', 'client', [clientId]);
    await deleteSelf(portal, email);
    expect(await listed(email)).toMatchObject([{ signIn: { state: 'deleted' } }]);
    await portal.admin(updateUser, { userId, enabled: false });
    await portal.admin(updateUser, { userId, enabled: true });
    await portal.admin(resendInvitation, { userId });
    expect(await listed(email)).toMatchObject([
      { clientIds: [clientId], signIn: { state: 'invited' } },
    ]);
  });

  it('is replaced through the first admin setting, if they were the last admin', async () => {
    const deployWith = (FirstAdminEmail) =>
      functions
        .of(lonely.host)
        .invoke('setup', { RequestType: 'Update', ResourceProperties: { FirstAdminEmail } });
    await deployWith('next@example.com');
    expect(mailTo(lonely, 'next@example.com')).toEqual([]);
    await deleteSelf(lonely, ADMIN);
    await deployWith('next@example.com');
    expect((await lonely.as('next@example.com')(getMe)).role).toBe('admin');
  });
});

describe('inviting', () => {
  it('says that the e-mail failed, and sends it on the second try', async () => {
    const invitation = { email: 'bounced@example.com', role: 'client' };
    const failDelivery = async (call, proceed) => {
      if (call.action !== 'AdminCreateUser') return proceed();
      const { users } = cognito.of(portal.host);
      users.create(invitation.email, 'never-delivered', 'FORCE_CHANGE_PASSWORD');
      throw new AwsError('CodeDeliveryFailureException', 'Unable to deliver');
    };
    portal.host.interceptors.add(failDelivery);
    await expect(portal.admin(inviteUser, invitation)).rejects.toThrow('could not be sent');
    portal.host.interceptors.delete(failDelivery);
    await portal.admin(inviteUser, invitation);
    const { password } = lastMailTo(portal, invitation.email);
    expect(await passwordSignIn(portal, invitation.email, password)).toMatchObject({
      ChallengeName: 'NEW_PASSWORD_REQUIRED',
    });
  });

  it("discards a stranger's password that a sign-in code has confirmed", async () => {
    const email = 'taken-over@example.com';
    cognito.of(portal.host).users.create(email, 'not-the-owner', 'CONFIRMED');
    await portal.admin(inviteUser, { email, role: 'admin' });
    expect((await passwordSignIn(portal, email, 'not-the-owner')).message).toContain('Incorrect');
  });

  it('sends a new temporary password until the user has their own', async () => {
    const email = 'slow@example.com';
    const { userId } = await portal.admin(inviteUser, { email, role: 'client' });
    const first = lastMailTo(portal, email);
    expect(first.link).toBe(`${portal.origin}/auth`);
    await portal.admin(resendInvitation, { userId });
    expect((await passwordSignIn(portal, email, first.password)).message).toContain('Incorrect');
    expect(await passwordSignIn(portal, email, lastMailTo(portal, email).password)).toMatchObject({
      ChallengeName: 'NEW_PASSWORD_REQUIRED',
    });
    portal.setPassword(email);
    await expect(portal.admin(resendInvitation, { userId })).rejects.toMatchObject({ status: 409 });
  });

  it('gives Cognito the temporary password, as a pool with e-mailed codes makes none', async () => {
    const passwords = [];
    const record = (call, proceed) => {
      if (call.action === 'AdminCreateUser') passwords.push(call.input.TemporaryPassword);
      return proceed();
    };
    portal.host.interceptors.add(record);
    const { userId } = await portal.admin(inviteUser, { email: 'new@example.com', role: 'client' });
    await portal.admin(resendInvitation, { userId });
    portal.host.interceptors.delete(record);
    expect(passwords).toEqual(Array(2).fill(expect.stringMatching(/^[\w-]{16}$/)));
    expect(passwords[0]).not.toBe(passwords[1]);
  });

  it('discards an unconfirmed sign-up under the address, with its password', async () => {
    const email = 'new-admin@example.com';
    await callCognito(portal, 'SignUp', { Username: email, Password: 'not-the-owner' });
    const { code } = lastMailTo(portal, email);
    await portal.admin(inviteUser, { email, role: 'admin' });
    await callCognito(portal, 'ConfirmSignUp', { Username: email, ConfirmationCode: code });
    expect((await passwordSignIn(portal, email, 'not-the-owner')).message).toContain('Incorrect');
    expect(lastMailTo(portal, email).password).toBeDefined();
  });

  it('refuses a taken address and an unknown client, and mails nobody', async () => {
    await expect(
      portal.admin(inviteUser, { email: ADMIN.toUpperCase(), role: 'client' }),
    ).rejects.toMatchObject({ status: 409 });
    const email = 'lost@example.com';
    await expect(
      portal.admin(inviteUser, { email, role: 'client', clientIds: ['gone'] }),
    ).rejects.toMatchObject({ status: 404 });
    expect(mailTo(portal, email)).toEqual([]);
  });
});
