import {
  AdminUserGlobalSignOutCommand,
  CognitoIdentityProviderClient,
} from '@aws-sdk/client-cognito-identity-provider';
import { mockClient } from 'aws-sdk-client-mock';
import { beforeEach, expect, it, vi } from 'vitest';
import { createCognitoUser, removeAuthenticator } from './user-pool';

vi.stubEnv('USER_POOL_ID', 'pool');
vi.stubEnv('PASSWORD_MIN_LENGTH', '6');
const cognito = mockClient(CognitoIdentityProviderClient);
beforeEach(() => void cognito.reset());

it('refuses a user without an id', async () => {
  cognito.resolves({ User: {} });
  await expect(createCognitoUser('new@example.com')).rejects.toThrow('without sub');
});

it('does not call an authenticator removed while its sessions live on', async () => {
  cognito.on(AdminUserGlobalSignOutCommand).rejects(new Error('Throttled'));
  await expect(removeAuthenticator('old')).rejects.toThrow('Throttled');
});
