import {
  AdminCreateUserCommand,
  AdminGetUserCommand,
  CognitoIdentityProviderClient,
  UsernameExistsException,
  type AttributeType,
} from '@aws-sdk/client-cognito-identity-provider';
import { setting } from '../platform/settings';

const cognito = new CognitoIdentityProviderClient({});

function subOf(attributes: AttributeType[] | undefined): string {
  const sub = attributes?.find((attribute) => attribute.Name === 'sub')?.Value;
  if (!sub) throw new Error('Cognito returned a user without a sub');
  return sub;
}

/** Resolves to the user's id. One that exists is reused, so a half-finished invite can be repeated. */
export async function ensureCognitoUser(email: string): Promise<string> {
  const user = { UserPoolId: setting('USER_POOL_ID'), Username: email };
  try {
    const UserAttributes = [
      { Name: 'email', Value: email },
      { Name: 'email_verified', Value: 'true' },
    ];
    const created = await cognito.send(
      new AdminCreateUserCommand({ ...user, UserAttributes, DesiredDeliveryMediums: ['EMAIL'] }),
    );
    return subOf(created.User?.Attributes);
  } catch (error) {
    if (!(error instanceof UsernameExistsException)) throw error;
    return subOf((await cognito.send(new AdminGetUserCommand(user))).UserAttributes);
  }
}
