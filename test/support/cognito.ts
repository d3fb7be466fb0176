import { TOTP } from 'otpauth';

/** Calls one of Cognito's public actions, as a script would. A refusal is `{__type, message}`. */
export async function callCognito(portal, action, input) {
  const response = await fetch(`${portal.origin}/cognito`, {
    method: 'POST',
    headers: { 'x-amz-target': `AWSCognitoIdentityProviderService.${action}` },
    body: JSON.stringify(input),
  });
  return response.json();
}

export function passwordSignIn(portal, USERNAME, PASSWORD) {
  const AuthParameters = { USERNAME, PASSWORD };
  return callCognito(portal, 'InitiateAuth', { AuthFlow: 'USER_PASSWORD_AUTH', AuthParameters });
}

export function authenticatorCode(portal, secret) {
  return new TOTP({ secret }).generate({ timestamp: portal.clock.now() });
}
