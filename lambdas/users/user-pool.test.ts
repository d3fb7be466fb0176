import {
  AdminCreateUserCommand,
  AdminDeleteUserCommand,
  AdminGetUserCommand,
  AdminUserGlobalSignOutCommand,
  CodeDeliveryFailureException,
  CognitoIdentityProviderClient,
  UsernameExistsException,
} from '@aws-sdk/client-cognito-identity-provider';
import { mockClient } from 'aws-sdk-client-mock';
import { beforeEach, expect, it, vi } from 'vitest';
import { ensureCognitoUser, removeAuthenticator } from './user-pool';

vi.stubEnv('USER_POOL_ID', 'pool');
vi.stubEnv('PASSWORD_MIN_LENGTH', '6');
const cognito = mockClient(CognitoIdentityProviderClient);
beforeEach(() => void cognito.reset());

const EMAIL = 'new@example.com';
const exists = new UsernameExistsException({});
const attributes = (id) => [
  { Name: 'sub', Value: id },
  { Name: 'email', Value: EMAIL },
];
const poolHolds = (UserStatus) =>
  cognito.on(AdminGetUserCommand).resolves({ UserStatus, UserAttributes: attributes('old') });

it('reports a failed invitation e-mail, and then reuses the user that Cognito made', async () => {
  const undelivered = new CodeDeliveryFailureException({});
  cognito.on(AdminCreateUserCommand).rejectsOnce(undelivered).rejects(exists);
  poolHolds('FORCE_CHANGE_PASSWORD');
  await expect(ensureCognitoUser(EMAIL)).rejects.toBe(undelivered);
  expect(await ensureCognitoUser(EMAIL)).toBe('old');
  expect(cognito.commandCalls(AdminDeleteUserCommand)).toEqual([]);
});

it('replaces an unconfirmed sign-up of the address', async () => {
  const created = { User: { Attributes: attributes('new') } };
  cognito.on(AdminCreateUserCommand).rejectsOnce(exists).resolves(created);
  poolHolds('UNCONFIRMED');
  expect(await ensureCognitoUser(EMAIL)).toBe('new');
  expect(cognito.commandCalls(AdminDeleteUserCommand, { Username: 'old' })).toHaveLength(1);
});

it('does not fall back on an unconfirmed sign-up that it cannot delete', async () => {
  cognito.on(AdminCreateUserCommand).rejects(exists);
  cognito.on(AdminDeleteUserCommand).rejects(new Error('Throttled'));
  poolHolds('UNCONFIRMED');
  await expect(ensureCognitoUser(EMAIL)).rejects.toThrow('Throttled');
});

it('refuses a user without an id', async () => {
  cognito.resolves({ User: {} });
  await expect(ensureCognitoUser(EMAIL)).rejects.toThrow('without sub');
});

it('does not call an authenticator removed while its sessions live on', async () => {
  cognito.on(AdminUserGlobalSignOutCommand).rejects(new Error('Throttled'));
  await expect(removeAuthenticator('old')).rejects.toThrow('Throttled');
});
