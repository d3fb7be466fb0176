import {
  GetSecretValueCommand,
  PutSecretValueCommand,
  SecretsManagerClient,
} from '@aws-sdk/client-secrets-manager';
import * as z from 'zod';
import { ApiError, conflict } from '#shared/api/errors';
import { AWS_TIMEOUTS } from '#shared/system/aws-timeouts';
import { MINUTE } from '#shared/time/durations';
import { retrying } from '../platform/backoff';
import { acquireLease } from '../platform/lease';
import { setting } from '../platform/settings';

const credentialsSchema = z.object({ clientId: z.string(), clientSecret: z.string() });
export type Credentials = z.infer<typeof credentialsSchema>;

const secretSchema = z.object({ accounts: z.record(z.string(), credentialsSchema).default({}) });

const secretsManager = new SecretsManagerClient(AWS_TIMEOUTS);

async function readSecret() {
  const { SecretString } = await secretsManager.send(
    new GetSecretValueCommand({ SecretId: setting('STARLINK_SECRET') }),
  );
  return secretSchema.parse(JSON.parse(SecretString ?? '{}'));
}

export async function readCredentials(accountNumber: string): Promise<Credentials> {
  const credentials = (await readSecret()).accounts[accountNumber];
  if (!credentials) throw new ApiError(409, 'not_connected', 'Starlink API credentials not found');
  return credentials;
}

/** All accounts share one secret, which has no conditional write, so writers take turns. */
export async function saveCredentials(accountNumber: string, credentials: Credentials) {
  const takeTurn = async () => {
    const lease = await acquireLease('starlink-secret', MINUTE);
    if (!lease) throw conflict('Other credentials are being saved. Please try again.');
    return lease;
  };
  const lease = await retrying((error) => error instanceof ApiError, takeTurn);
  try {
    const accounts = { ...(await readSecret()).accounts, [accountNumber]: credentials };
    await secretsManager.send(
      new PutSecretValueCommand({
        SecretId: setting('STARLINK_SECRET'),
        SecretString: JSON.stringify({ accounts }),
      }),
    );
  } finally {
    await lease.release();
  }
}
