import { randomBytes } from 'node:crypto';
import {
  AdminCreateUserCommand,
  AdminDeleteUserCommand,
  AdminDisableUserCommand,
  AdminEnableUserCommand,
  AdminGetUserCommand,
  AdminSetUserMFAPreferenceCommand,
  AdminUserGlobalSignOutCommand,
  CognitoIdentityProviderClient,
  UsernameExistsException,
  type AttributeType,
} from '@aws-sdk/client-cognito-identity-provider';
import { setting } from '../platform/settings';

const cognito = new CognitoIdentityProviderClient({});

/** `name` is a user's id or e-mail address. */
function inPool(name: string, poolId = setting('USER_POOL_ID')) {
  return { UserPoolId: poolId, Username: name };
}

function attribute(attributes: AttributeType[] | undefined, name: string): string {
  const value = attributes?.find((each) => each.Name === name)?.Value;
  if (!value) throw new Error(`Cognito returned a user without ${name}`);
  return value;
}

/** A trigger passes its event's pool id: naming the pool in its settings would make a cycle. */
export async function describeCognitoUser(name: string, poolId?: string) {
  const user = await cognito.send(new AdminGetUserCommand(inPool(name, poolId)));
  return {
    userId: attribute(user.UserAttributes, 'sub'),
    email: attribute(user.UserAttributes, 'email'),
    status: user.UserStatus,
    hasAuthenticator: (user.UserMFASettingList ?? []).length > 0,
  };
}

/** Where e-mailed sign-in codes are on, Cognito makes none itself: the user would have no password. */
function temporaryPassword(): string {
  const length = Math.max(16, Number(setting('PASSWORD_MIN_LENGTH')));
  return randomBytes(length).toString('base64url').slice(0, length);
}

async function createCognitoUser(email: string): Promise<string> {
  const created = await cognito.send(
    new AdminCreateUserCommand({
      ...inPool(email),
      TemporaryPassword: temporaryPassword(),
      UserAttributes: [
        { Name: 'email', Value: email },
        { Name: 'email_verified', Value: 'true' },
      ],
      DesiredDeliveryMediums: ['EMAIL'],
    }),
  );
  return attribute(created.User?.Attributes, 'sub');
}

/** Resolves to the user's id. One that exists is reused, so a half-finished invite can be repeated. */
export async function ensureCognitoUser(email: string): Promise<string> {
  try {
    return await createCognitoUser(email);
  } catch (error) {
    if (!(error instanceof UsernameExistsException)) throw error;
  }
  const existing = await describeCognitoUser(email);
  if (existing.status !== 'UNCONFIRMED') return existing.userId;
  // Anyone can begin a sign-up under any address. Their password must not open the invited role.
  await cognito.send(new AdminDeleteUserCommand(inPool(existing.userId)));
  return createCognitoUser(email);
}

export async function resendTemporaryPassword(email: string): Promise<void> {
  await cognito.send(
    new AdminCreateUserCommand({
      ...inPool(email),
      MessageAction: 'RESEND',
      TemporaryPassword: temporaryPassword(),
      DesiredDeliveryMediums: ['EMAIL'],
    }),
  );
}

export async function allowSignIn(userId: string): Promise<void> {
  await cognito.send(new AdminEnableUserCommand(inPool(userId)));
}

/** Also revokes the user's refresh tokens. */
export async function blockSignIn(userId: string): Promise<void> {
  await cognito.send(new AdminDisableUserCommand(inPool(userId)));
}

/** Ends the user's sessions too, as the lost device may hold one. */
export async function removeAuthenticator(userId: string): Promise<void> {
  await cognito.send(
    new AdminSetUserMFAPreferenceCommand({
      ...inPool(userId),
      SoftwareTokenMfaSettings: { Enabled: false, PreferredMfa: false },
    }),
  );
  await cognito.send(new AdminUserGlobalSignOutCommand(inPool(userId)));
}
