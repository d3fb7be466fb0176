import { randomBytes } from 'node:crypto';
import type { SimReply } from './endpoint';
import { credentials, type SimCredential } from './records';
import type { Store } from './store';

const TOKEN_SECONDS = 900;
const CALLS_PER_MINUTE = 250;

/** Tokens and the rate limit. Neither outlives a restart. */
export class Access {
  private readonly tokens = new Map<string, { clientId: string; expiresAt: number }>();
  private readonly recentCalls = new Map<string, number[]>();

  constructor(
    private readonly store: Store,
    private readonly now: () => number,
  ) {}

  get issuedTokens(): string[] {
    return [...this.tokens.keys()];
  }

  expireTokens(): void {
    for (const token of this.tokens.values()) token.expiresAt = 0;
  }

  grantToken(form: URLSearchParams): SimReply {
    const credential = credentials(this.store).get(form.get('client_id') ?? '');
    if (form.get('grant_type') !== 'client_credentials') {
      return { status: 400, body: { error: 'unsupported_grant_type' } };
    }
    if (credential?.clientSecret !== form.get('client_secret')) {
      return { status: 400, body: { error: 'invalid_client' } };
    }
    const token = randomBytes(24).toString('hex');
    const expiresAt = this.now() + TOKEN_SECONDS * 1000;
    this.tokens.set(token, { clientId: credential.clientId, expiresAt });
    return {
      status: 200,
      body: { access_token: token, expires_in: TOKEN_SECONDS, token_type: 'Bearer', scope: 'api' },
    };
  }

  credentialOf(authorization: string | undefined): SimCredential | undefined {
    const token = this.tokens.get(authorization?.replace('Bearer ', '') ?? '');
    if (!token || token.expiresAt <= this.now()) return undefined;
    return credentials(this.store).get(token.clientId);
  }

  /** Counts a call in the account's last minute, or gives the 429 for one too many. */
  admit(accountNumber: string): SimReply | undefined {
    const since = this.now() - 60_000;
    const calls = (this.recentCalls.get(accountNumber) ?? []).filter((at) => at > since);
    this.recentCalls.set(accountNumber, calls);
    if (calls.length < CALLS_PER_MINUTE) return void calls.push(this.now());
    const wait = Math.ceil(((calls[0] ?? since) - since) / 1000);
    return { status: 429, headers: { 'retry-after': String(wait) } };
  }
}
