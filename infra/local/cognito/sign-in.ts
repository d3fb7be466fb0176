import { randomBytes, randomUUID } from 'node:crypto';
import * as z from 'zod';
import { MINUTE } from '#shared/time/durations';
import { AwsError } from '../service';
import { beginExchange, makeVerifier } from './srp';
import type { Tokens } from './tokens';
import { POOL_NAME, type User, type UserStore } from './user-store';

const parameters = z.record(z.string(), z.string().nullish()).default({});
type Parameters = z.infer<typeof parameters>;

const initiateSchema = z.object({ AuthFlow: z.string(), AuthParameters: parameters });
const respondSchema = z.object({ Session: z.string().optional(), ChallengeResponses: parameters });

const wrongPassword = () =>
  new AwsError('NotAuthorizedException', 'Incorrect username or password.');

/** Cognito's sign-in: `InitiateAuth`, then a `RespondToAuthChallenge` for each challenge. */
export class SignInFlows {
  private readonly open = new Map<string, { until: number; answer(given: Parameters): unknown }>();

  constructor(
    private readonly users: UserStore,
    private readonly tokens: Tokens,
    private readonly now: () => number,
  ) {}

  initiate(input: unknown) {
    const { AuthFlow, AuthParameters: given } = initiateSchema.parse(input);
    const user = this.users.find(given.USERNAME ?? '');
    switch (AuthFlow) {
      case 'USER_SRP_AUTH':
        return this.passwordChallenge(user, z.hex().min(1).parse(given.SRP_A));
      case 'USER_PASSWORD_AUTH': {
        const tried = makeVerifier(
          POOL_NAME + user?.sub,
          given.PASSWORD ?? '',
          user?.password.salt,
        );
        if (tried.verifier !== user?.password.verifier) throw wrongPassword();
        return this.afterPassword(user);
      }
      case 'REFRESH_TOKEN_AUTH':
        return this.tokens.refresh(given.REFRESH_TOKEN ?? '');
      default:
        throw new AwsError('InvalidParameterException', `${AuthFlow} is not enabled`);
    }
  }

  respond(input: unknown) {
    const { Session, ChallengeResponses: given } = respondSchema.parse(input);
    const session = Session ?? given.PASSWORD_CLAIM_SECRET_BLOCK ?? '';
    const challenge = this.open.get(session);
    if (!challenge || challenge.until < this.now()) {
      throw new AwsError('NotAuthorizedException', 'Invalid session for the user.');
    }
    const result = challenge.answer(given);
    this.open.delete(session);
    return result;
  }

  private challenge(answer: (given: Parameters) => unknown): string {
    const session = randomBytes(48).toString('base64');
    this.open.set(session, { until: this.now() + 3 * MINUTE, answer });
    return session;
  }

  /** An unknown address gets a challenge too, so that the reply does not give it away. */
  private passwordChallenge(user: User | undefined, clientPublicHex: string) {
    const id = user?.sub ?? randomUUID();
    const stored = user?.password ?? makeVerifier(id, randomUUID());
    const exchange = beginExchange(POOL_NAME + id, stored, clientPublicHex);
    const secretBlock: string = this.challenge(({ TIMESTAMP, PASSWORD_CLAIM_SIGNATURE }) => {
      const isRight = exchange.isProof(
        secretBlock,
        TIMESTAMP ?? '',
        PASSWORD_CLAIM_SIGNATURE ?? '',
      );
      if (!user || !isRight) throw wrongPassword();
      return this.afterPassword(user);
    });
    return {
      ChallengeName: 'PASSWORD_VERIFIER',
      ChallengeParameters: {
        USERNAME: id,
        USER_ID_FOR_SRP: id,
        SALT: stored.salt,
        SRP_B: exchange.serverPublicHex,
        SECRET_BLOCK: secretBlock,
      },
    };
  }

  private afterPassword(user: User) {
    if (!user.enabled) throw new AwsError('NotAuthorizedException', 'User is disabled.');
    if (user.status === 'CONFIRMED') return this.tokens.startSession(user);
    return {
      ChallengeName: 'NEW_PASSWORD_REQUIRED',
      ChallengeParameters: { requiredAttributes: '[]', userAttributes: '{}' },
      Session: this.challenge(({ NEW_PASSWORD }) => {
        this.users.setPassword(user, NEW_PASSWORD ?? '');
        return this.tokens.startSession(user);
      }),
    };
  }
}
