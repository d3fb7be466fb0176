import { createHash, createPrivateKey, createPublicKey } from 'node:crypto';
import { generateKeyPairSync, randomBytes, randomUUID, type KeyObject } from 'node:crypto';
import { jwtVerify, SignJWT, type JWTPayload } from 'jose';
import * as z from 'zod';
import { DAY, SECOND } from '#shared/time/durations';
import { SavedFile } from '../saved-file';
import { AwsError } from '../service';
import type { User, UserStore } from './user-store';

interface TokenSpec {
  keyPath: string;
  issuer: string;
  clientId: string;
  lifetimeSeconds: number;
  now(): number;
}

const digest = (token: string) => createHash('sha256').update(token).digest('hex');

export function newSigningKey(): string {
  const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
  return privateKey.export({ type: 'pkcs8', format: 'pem' }).toString();
}

export class Tokens {
  private readonly privateKey: KeyObject;
  private readonly publicKey: KeyObject;

  constructor(
    private readonly users: UserStore,
    private readonly spec: TokenSpec,
  ) {
    this.privateKey = createPrivateKey(
      new SavedFile(spec.keyPath, z.string(), newSigningKey).value,
    );
    this.publicKey = createPublicKey(this.privateKey);
  }

  /** What the pool publishes for others to check its tokens with. */
  get keySet() {
    return { keys: [{ ...this.publicKey.export({ format: 'jwk' }), kid: 'local', alg: 'RS256' }] };
  }

  private async verify(token: string): Promise<JWTPayload | null> {
    const options = { issuer: this.spec.issuer, currentDate: new Date(this.spec.now()) };
    return jwtVerify(token, this.publicKey, options).then(
      ({ payload }) => payload,
      () => null,
    );
  }

  /** Cognito's own actions, unlike the authorizer, refuse a token whose session has ended. */
  async ownerOf(accessToken: string): Promise<User> {
    const claims = await this.verify(accessToken);
    const user = this.users.find(claims?.sub ?? '');
    if (claims?.token_use === 'access' && user?.sessions[String(claims.origin_jti)]) return user;
    throw new AwsError('NotAuthorizedException', 'Access Token has been revoked');
  }

  private sign(user: User, session: string, own: JWTPayload): Promise<string> {
    const { issuer, lifetimeSeconds, now } = this.spec;
    const iat = Math.floor(now() / SECOND);
    const claims = { sub: user.sub, iss: issuer, iat, exp: iat + lifetimeSeconds, auth_time: iat };
    return new SignJWT({ ...claims, jti: randomUUID(), origin_jti: session, ...own })
      .setProtectedHeader({ alg: 'RS256', kid: 'local' })
      .sign(this.privateKey);
  }

  accessToken(user: User, session: string = randomUUID()): Promise<string> {
    const own = { token_use: 'access', client_id: this.spec.clientId, username: user.sub };
    return this.sign(user, session, own);
  }

  async issue(user: User, session: string = randomUUID()) {
    const { clientId, lifetimeSeconds } = this.spec;
    return {
      AccessToken: await this.accessToken(user, session),
      IdToken: await this.sign(user, session, {
        token_use: 'id',
        aud: clientId,
        email: user.email,
      }),
      ExpiresIn: lifetimeSeconds,
      TokenType: 'Bearer',
    };
  }

  async startSession(user: User) {
    if (!user.enabled) throw new AwsError('NotAuthorizedException', 'User is disabled.');
    const RefreshToken = randomBytes(48).toString('base64url');
    const live = Object.entries(user.sessions).filter(([, expiry]) => expiry > this.spec.now());
    const sessions = {
      ...Object.fromEntries(live),
      [digest(RefreshToken)]: this.spec.now() + 30 * DAY,
    };
    this.users.update(user, { sessions });
    return {
      AuthenticationResult: { ...(await this.issue(user, digest(RefreshToken))), RefreshToken },
    };
  }

  async refresh(refreshToken: string) {
    const session = digest(refreshToken);
    const user = this.users.all.find((each) => (each.sessions[session] ?? 0) > this.spec.now());
    if (!user?.enabled) throw new AwsError('NotAuthorizedException', 'Invalid Refresh Token');
    return { AuthenticationResult: await this.issue(user, session) };
  }

  revoke(refreshToken: string): void {
    for (const user of this.users.all) {
      const { [digest(refreshToken)]: revoked, ...sessions } = user.sessions;
      if (revoked) this.users.update(user, { sessions });
    }
  }
}
