import { randomBytes } from 'node:crypto';
import {
  AdminCreateUserCommand,
  AdminDeleteUserCommand,
  AdminDisableUserCommand,
  AdminEnableUserCommand,
  AdminGetUserCommand,
  AdminSetUserMFAPreferenceCommand,
  AdminUserGlobalSignOutCommand,
  CodeDeliveryFailureException,
  CognitoIdentityProviderClient,
  UserNotFoundException,
  UsernameExistsException,
  type AdminCreateUserRequest,
  type AttributeType,
} from '@aws-sdk/client-cognito-identity-provider';
import { ApiError, conflict } from '#shared/api/errors';
import { AWS_TIMEOUTS } from '#shared/system/aws-timeouts';
import type { SignIn } from '#shared/users/contracts';
import { setting } from '../platform/settings';

const cognito = new CognitoIdentityProviderClient(AWS_TIMEOUTS);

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

/** Cognito lets any user delete themselves, and has no setting or trigger to stop it. */
function nullIfDeleted(error: unknown): null {
  if (error instanceof UserNotFoundException) return null;
  throw error;
}

export function findCognitoUser(name: string) {
  return describeCognitoUser(name).catch(nullIfDeleted);
}

export async function signInOf(userId: string): Promise<SignIn> {
  const user = await findCognitoUser(userId);
  if (!user) return { state: 'deleted', hasAuthenticator: false };
  const state = user.status === 'FORCE_CHANGE_PASSWORD' ? 'invited' : 'active';
  return { state, hasAuthenticator: user.hasAuthenticator };
}

/** Where e-mailed sign-in codes are on, Cognito makes none itself: the user would have no password. */
function temporaryPassword(): string {
  const length = Math.max(16, Number(setting('PASSWORD_MIN_LENGTH')));
  return randomBytes(length).toString('base64url').slice(0, length);
}

function explainFailedInvitation(error: unknown): never {
  if (error instanceof UsernameExistsException) {
    throw conflict('This address was invited or signed up just now. Please try again.');
  }
  if (!(error instanceof CodeDeliveryFailureException)) throw error;
  const message = 'The invitation e-mail could not be sent. Check the address, and try again.';
  throw new ApiError(502, 'invitation_not_sent', message);
}

async function sendInvitation(email: string, details: Partial<AdminCreateUserRequest>) {
  const command = new AdminCreateUserCommand({
    ...inPool(email),
    TemporaryPassword: temporaryPassword(),
    DesiredDeliveryMediums: ['EMAIL'],
    ...details,
  });
  return cognito.send(command).catch(explainFailedInvitation);
}

/** Resolves to the user's id. */
export async function createCognitoUser(email: string): Promise<string> {
  const created = await sendInvitation(email, {
    UserAttributes: [
      { Name: 'email', Value: email },
      { Name: 'email_verified', Value: 'true' },
    ],
  });
  return attribute(created.User?.Attributes, 'sub');
}

export async function resendTemporaryPassword(email: string): Promise<void> {
  await sendInvitation(email, { MessageAction: 'RESEND' });
}

export async function deleteCognitoUser(userId: string): Promise<void> {
  await cognito.send(new AdminDeleteUserCommand(inPool(userId)));
}

export async function allowSignIn(userId: string): Promise<void> {
  await cognito.send(new AdminEnableUserCommand(inPool(userId))).catch(nullIfDeleted);
}

/** Also revokes the user's refresh tokens. */
export async function blockSignIn(userId: string): Promise<void> {
  await cognito.send(new AdminDisableUserCommand(inPool(userId))).catch(nullIfDeleted);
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
