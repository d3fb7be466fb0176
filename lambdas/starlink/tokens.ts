import * as z from 'zod';
import { MINUTE, SECOND } from '#shared/time/durations';
import { setting } from '../platform/settings';
import type { Credentials } from './credentials-store';
import { timeLeft } from './deadline';
import { StarlinkError } from './errors';

const grantSchema = z.object({
  access_token: z.string().min(1),
  expires_in: z.coerce.number().catch(900),
});

async function requestToken({ clientId, clientSecret }: Credentials, deadline: number) {
  const response = await fetch(`${setting('STARLINK_ORIGIN')}/api/auth/connect/token`, {
    method: 'POST',
    body: new URLSearchParams({
      grant_type: 'client_credentials',
      client_id: clientId,
      client_secret: clientSecret,
    }),
    redirect: 'error',
    signal: AbortSignal.timeout(Math.min(8 * SECOND, timeLeft(deadline))),
  }).catch(() => {
    throw new StarlinkError('unavailable', 'Starlink could not be reached');
  });
  const { status } = response;
  const grant = grantSchema.safeParse(await response.json().catch(() => null));
  if (response.ok && grant.success) {
    const lifetime = grant.data.expires_in * SECOND;
    const renewAt = Date.now() + lifetime - Math.min(MINUTE, lifetime / 2);
    return { value: grant.data.access_token, renewAt };
  }
  if ([400, 401, 403].includes(status)) {
    throw new StarlinkError('credentials', 'Starlink rejected the Client ID or API Key', status);
  }
  const failure = status === 429 ? 'rate_limited' : 'unavailable';
  throw new StarlinkError(failure, `Starlink's sign-in service answered ${status}`, status);
}

/** Keeps one credential's token, in memory only, and fetches it once for concurrent callers. */
export class TokenCache {
  private token: { value: string; renewAt: number } | undefined;
  private renewal: Promise<string> | undefined;

  constructor(private readonly credentials: () => Promise<Credentials>) {}

  async get(deadline: number): Promise<string> {
    if (this.token && Date.now() < this.token.renewAt) return this.token.value;
    this.renewal ??= this.renew(deadline).finally(() => (this.renewal = undefined));
    return this.renewal;
  }

  discard(value: string): void {
    if (this.token?.value === value) this.token = undefined;
  }

  private async renew(deadline: number): Promise<string> {
    this.token = await requestToken(await this.credentials(), deadline);
    return this.token.value;
  }
}
