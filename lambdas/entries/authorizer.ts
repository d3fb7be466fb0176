import type { APIGatewayRequestAuthorizerEventV2 } from 'aws-lambda';
import type { Bearer } from '#shared/users/sessions';
import { isSecretOf, keyIdIn } from '../api-keys/secret';
import { verifyCognitoToken } from '../auth/cognito-token';
import { lambdaHandler } from '../platform/handler';

/** API Gateway answers this with 401, where `isAuthorized: false` would give 403. */
const REFUSAL = { errorMessage: 'Unauthorized' };

async function identify(token: string): Promise<Bearer | null> {
  const keyId = keyIdIn(token);
  if (!keyId) return verifyCognitoToken(token);
  // Loaded here, so that a person's first page does not wait for the database client.
  const { findLiveKey } = await import('../api-keys/key-store');
  const key = await findLiveKey(keyId);
  return key && isSecretOf(token, key) ? { keyId } : null;
}

/** Says who is calling. What they may do is for the API's functions to decide. */
export const handler = lambdaHandler(async ({ headers }: APIGatewayRequestAuthorizerEventV2) => {
  const token = headers?.authorization?.replace(/^Bearer +/i, '');
  const bearer = token ? await identify(token) : null;
  return bearer ? { isAuthorized: true, context: bearer } : REFUSAL;
});
