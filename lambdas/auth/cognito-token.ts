import { createRemoteJWKSet, errors, jwtVerify, type JWTVerifyGetKey } from 'jose';
import { claimsSchema } from '#shared/users/sessions';
import { optionalSetting, setting } from '../platform/settings';

let signingKeys: JWTVerifyGetKey | undefined;

/** Not reaching Cognito says nothing of the token, and a refusal would sign its user out. */
function isAboutToken(error: unknown): boolean {
  const isAboutKeys = error instanceof errors.JWKSTimeout || error instanceof errors.JWKSInvalid;
  return error instanceof errors.JOSEError && error.code !== errors.JOSEError.code && !isAboutKeys;
}

/** The claims of an access or ID token that the pool issued to the portal, or null. */
export async function verifyCognitoToken(token: string) {
  const poolId = setting('USER_POOL_ID');
  const cognito = `https://cognito-idp.${setting('AWS_REGION')}.amazonaws.com`;
  const endpoint = optionalSetting('USER_POOL_ENDPOINT') ?? cognito;
  // Fetched again only when a token names a key that is not among them.
  signingKeys ??= createRemoteJWKSet(new URL(`${endpoint}/${poolId}/.well-known/jwks.json`), {
    cacheMaxAge: Infinity,
  });
  try {
    const { payload } = await jwtVerify(token, signingKeys, {
      issuer: `${cognito}/${poolId}`,
      algorithms: ['RS256'],
      requiredClaims: ['exp'],
    });
    const isOurs = (payload.aud ?? payload.client_id) === setting('USER_POOL_CLIENT_ID');
    return isOurs ? claimsSchema.parse(payload) : null;
  } catch (error) {
    if (isAboutToken(error)) return null;
    throw error;
  }
}
