import * as z from 'zod';
import { SECOND } from '#shared/time/durations';

/** Kept with a profile, because API Gateway accepts a revoked token until it expires. */
export const revocationsSchema = z.object({
  /** Tokens issued before this time are refused. */
  tokensValidFrom: z.number().optional(),
  /** The sessions that were last signed out of. */
  endedSessions: z.array(z.string()).optional(),
});
export type Revocations = z.infer<typeof revocationsSchema>;

/** `origin_jti` is the same in all of a session's tokens. */
export const claimsSchema = z.object({
  sub: z.string(),
  iat: z.coerce.number(),
  origin_jti: z.string().optional(),
});

/** Who the authorizer found a request's token to be: a user's session, or an API key. */
export const bearerSchema = z.union([claimsSchema, z.object({ keyId: z.string() })]);
export type Bearer = z.infer<typeof bearerSchema>;

export function isRevoked(
  { iat, origin_jti: sessionId }: z.infer<typeof claimsSchema>,
  { tokensValidFrom = 0, endedSessions = [] }: Revocations,
): boolean {
  return iat * SECOND < tokensValidFrom || endedSessions.some((ended) => ended === sessionId);
}
