import { describe, expect, it } from 'vitest';
import { MINUTE } from '#shared/time/durations';
import { getMe, listUsers, resetAuthenticator, updateUser } from '#shared/users/contracts';
import { SEND_LINK } from '#shared/users/magic-link';
import { functions } from '../../infra/local/functions';
import { mail } from '../../infra/local/mail';
import { authenticatorCode, callCognito, passwordSignIn } from '../support/cognito';
import { lastMailTo, mailTo } from '../support/mail';
import { PASSWORD, usePortal } from '../support/portal';

const portal = usePortal({ connected: false });
const call = (action, input) => callCognito(portal, action, input);

async function answerChallenge(USERNAME, ANSWER) {
  const { Session } = await call('InitiateAuth', {
    AuthFlow: 'CUSTOM_AUTH',
    AuthParameters: { USERNAME },
  });
  const { Session: _next, ...reply } = await call('RespondToAuthChallenge', {
    Session,
    ChallengeResponses: { ANSWER },
  });
  return reply;
}

async function linkTokenFor(email) {
  await answerChallenge(email, SEND_LINK);
  return /code=(\S+)/.exec(lastMailTo(portal, email).text)?.[1];
}

const signsIn = async (email, token) =>
  'AuthenticationResult' in (await answerChallenge(email, token));

async function enrol(email) {
  const { AccessToken } = (await passwordSignIn(portal, email, PASSWORD)).AuthenticationResult;
  const { SecretCode } = await call('AssociateSoftwareToken', { AccessToken });
  await call('VerifySoftwareToken', {
    AccessToken,
    UserCode: authenticatorCode(portal, SecretCode),
  });
  await call('SetUserMFAPreference', { AccessToken, SoftwareTokenMfaSettings: { Enabled: true } });
}

describe('a magic link', () => {
  it('works once, for its own user, and is stored only as a hash', async () => {
    const { email } = await portal.addUser('once@example.com', 'client');
    const token = await linkTokenFor(email);
    expect(token.length).toBeGreaterThanOrEqual(43);
    expect(JSON.stringify(await portal.storedItems())).not.toContain(token);
    expect(await signsIn('admin@example.com', token)).toBe(false);
    const tries = await Promise.all([1, 2, 3].map(() => signsIn(email, token)));
    expect(tries.filter(Boolean)).toHaveLength(1);
  });

  it('is sent once a minute, answers alike for an unknown address, and expires', async () => {
    const { email } = await portal.addUser('late@example.com', 'client');
    const token = await linkTokenFor(email);
    const [known, unknown] = await Promise.all(
      [email, 'nobody@example.com'].map((each) => answerChallenge(each, SEND_LINK)),
    );
    expect(unknown).toEqual(known);
    expect(mailTo(portal, email).filter(({ text }) => text.includes('code='))).toHaveLength(1);
    portal.clock.advance(11 * MINUTE);
    expect(await signsIn(email, token)).toBe(false);
  });

  it('is refused to a user who was disabled after it was sent', async () => {
    const { email, userId } = await portal.addUser('gone@example.com', 'client');
    const token = await linkTokenFor(email);
    await portal.admin(updateUser, { userId, enabled: false });
    expect(await signsIn(email, token)).toBe(false);
  });

  it('gives no tokens for a passed step that is not its own challenge', async () => {
    const { response } = await functions.of(portal.host).invoke('auth', {
      triggerSource: 'DefineAuthChallenge_Authentication',
      request: { session: [{ challengeName: 'SRP_A', challengeResult: true }] },
    });
    expect(response).toEqual({ issueTokens: false, failAuthentication: true });
  });
});

it('refuses links and codes to a user with an authenticator, until an admin resets it', async () => {
  const { email, userId } = await portal.addUser('careful@example.com', 'tech_admin');
  const earlier = await linkTokenFor(email);
  await enrol(email);
  expect(await signsIn(email, earlier)).toBe(false);
  portal.clock.advance(2 * MINUTE);
  expect(await linkTokenFor(email)).toBeUndefined();
  await call('InitiateAuth', {
    AuthFlow: 'USER_AUTH',
    AuthParameters: { USERNAME: email, PREFERRED_CHALLENGE: 'EMAIL_OTP' },
  });
  expect(lastMailTo(portal, email).text).toContain('has an authenticator');
  expect((await passwordSignIn(portal, email, PASSWORD)).ChallengeName).toBe('SOFTWARE_TOKEN_MFA');

  const { items } = await portal.admin(listUsers, { search: email, include: 'sign-in' });
  expect(items[0].signIn).toEqual({ state: 'active', hasAuthenticator: true });
  await portal.admin(resetAuthenticator, { userId });
  expect(await passwordSignIn(portal, email, PASSWORD)).toHaveProperty('AuthenticationResult');
});

it('makes whoever signs up a client user with no clients, once confirmed', async () => {
  const Username = 'Walk-In@example.com';
  const email = Username.toLowerCase();
  const UserAttributes = [{ Name: 'custom:role', Value: 'admin' }];
  const withRole = await call('SignUp', { Username, Password: PASSWORD, UserAttributes });
  expect(withRole.__type).toBe('NotAuthorizedException');
  await call('SignUp', { Username, Password: PASSWORD });
  expect((await passwordSignIn(portal, email, PASSWORD)).__type).toBe('UserNotConfirmedException');
  await call('ConfirmSignUp', { Username, ConfirmationCode: lastMailTo(portal, email).code });
  expect(await portal.as(email)(getMe)).toMatchObject({ email, role: 'client', clientIds: [] });
});

it("sends no sign-in code that would confirm a stranger's sign-up", async () => {
  const email = 'owner@example.com';
  await call('SignUp', { Username: email, Password: 'not-the-owner' });
  const reply = await call('InitiateAuth', {
    AuthFlow: 'USER_AUTH',
    AuthParameters: { USERNAME: email, PREFERRED_CHALLENGE: 'EMAIL_OTP' },
  });
  expect(reply.__type).toBe('UserLambdaValidationException');
  expect(mailTo(portal, email).map(({ subject }) => subject)).toEqual([
    'Confirm your email for Starlink Portal',
  ]);
  const stranger = await passwordSignIn(portal, email, 'not-the-owner');
  expect(stranger.__type).toBe('UserNotConfirmedException');
});

it('lets nobody change their own address', async () => {
  const { email } = await portal.addUser('mover@example.com', 'client');
  const { AccessToken } = (await passwordSignIn(portal, email, PASSWORD)).AuthenticationResult;
  const UserAttributes = [{ Name: 'email', Value: 'other@example.com' }];
  const reply = await call('UpdateUserAttributes', { AccessToken, UserAttributes });
  expect(reply.message).toContain('unauthorized attribute');
});

it('shows the inbox page only when told to, with e-mail as text', async () => {
  const mailbox = mail.of(portal.host);
  const inbox = () => fetch(`${portal.origin}/inbox`);
  mailbox.startShowing({ page: false });
  mailbox.deliver({ to: 'a@example.com', subject: 'Hello', text: 'In the terminal' });
  expect(portal.printed.at(-1)).toContain('In the terminal');
  expect((await inbox()).status).toBe(404);

  mailbox.startShowing({ page: true });
  mailbox.deliver({ to: 'a@example.com', subject: '<b>Hi</b>', text: '<img src=x>' });
  expect(await (await inbox()).text()).toMatch(/&lt;b&gt;Hi[^]*&lt;img src=x&gt;/);
});
