import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { onTestFinished } from 'vitest';

/** Runs the command line, until it is ready or has ended. It is killed when the test ends. */
export async function runCommand(
  args,
  { env = {}, bin = 'infra/cli/bin.js', cwd = undefined } = {},
) {
  const child = spawn(process.execPath, [bin, ...args], { env: { ...process.env, ...env }, cwd });
  const closed = once(child, 'close');
  const run = {
    output: '',
    origin: undefined,
    exitCode: undefined,
    kill: () => (child.kill('SIGKILL'), closed),
  };
  onTestFinished(run.kill);
  await new Promise((resolve) => {
    const read = (chunk) => {
      run.output += chunk;
      run.origin = /^Ready on (\S+)\n/m.exec(run.output)?.[1];
      if (run.origin) resolve();
    };
    child.stdout.on('data', read);
    child.stderr.on('data', read);
    closed.then(([code]) => resolve((run.exitCode = code)));
  });
  return run;
}

/** Signs in with a password as an outside script would, and returns a function that calls the API. */
export async function scriptSession(origin, email, password) {
  const { userPoolEndpoint, userPoolClientId } = await (
    await fetch(`${origin}/api/v1/config`)
  ).json();
  const signedIn = await fetch(userPoolEndpoint, {
    method: 'POST',
    headers: { 'x-amz-target': 'AWSCognitoIdentityProviderService.InitiateAuth' },
    body: JSON.stringify({
      AuthFlow: 'USER_PASSWORD_AUTH',
      ClientId: userPoolClientId,
      AuthParameters: { USERNAME: email, PASSWORD: password },
    }),
  });
  const { AuthenticationResult, message } = await signedIn.json();
  if (!AuthenticationResult) throw new Error(message);
  return async (path, body = undefined) => {
    const response = await fetch(`${origin}/api/v1${path}`, {
      method: body ? 'POST' : 'GET',
      headers: { authorization: `Bearer ${AuthenticationResult.AccessToken}` },
      body: JSON.stringify(body),
    });
    return response.json();
  };
}
