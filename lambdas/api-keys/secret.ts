import { createHash, randomBytes, timingSafeEqual } from 'node:crypto';

/** The prefix tells a secret from a Cognito token, and lets a scanner find one that has leaked. */
const SECRET = /^spk_([0-9a-f]{16})_[0-9a-f]{64}$/;

/** 256 random bits cannot be guessed, so the hash needs no salt and no stretching. */
function hashOf(secret: string): Buffer {
  return createHash('sha256').update(secret).digest();
}

export function newSecret() {
  const keyId = randomBytes(8).toString('hex');
  const secret = `spk_${keyId}_${randomBytes(32).toString('hex')}`;
  return { keyId, secret, secretHash: hashOf(secret).toString('hex') };
}

/** Null if the token is not in the form of a key's secret. */
export function keyIdIn(token: string): string | null {
  return SECRET.exec(token)?.[1] ?? null;
}

export function isSecretOf(token: string, { secretHash }: { secretHash: string }): boolean {
  return timingSafeEqual(hashOf(token), Buffer.from(secretHash, 'hex'));
}
