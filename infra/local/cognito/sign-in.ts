import { randomBytes, randomUUID } from 'node:crypto';
import * as z from 'zod';
import { MINUTE } from '#shared/time/durations';
import { AwsError } from '../service';
import { deliveryTo, isAuthenticatorCode, newCode, wrongCode } from './codes';
import type { Pool } from './pool';
import { beginExchange, makeVerifier } from './srp';
import { POOL_NAME, wrongPassword, type User } from './user-store';

const MAX_ANSWERS = 5;

const parameters = z.record(z.string(), z.string().nullish()).default({});
type Answer = (given: z.infer<typeof parameters>) => unknown;

const initiateSchema = z.object({ AuthFlow: z.string(), AuthParameters: parameters });
const respondSchema = z.object({ Session: z.string().optional(), ChallengeResponses: parameters });
const stepSchema = z.object({ issueTokens: z.boolean(), failAuthentication: z.boolean() });
const createdSchema = z.object({
  publicChallengeParameters: parameters,
  privateChallengeParameters: parameters,
});

/** Cognito's sign-in: `InitiateAuth`, then a `RespondToAuthChallenge` for each challenge. */
export class SignInFlows {
  private readonly open = new Map<string, { until: number; tries: number; answer: Answer }>();

  constructor(
    private readonly pool: Pool,
    private readonly allowedFlows: string[],
  ) {}

  initiate(input: unknown) {
    const { AuthFlow, AuthParameters: given } = initiateSchema.parse(input);
    const name = given.USERNAME ?? '';
    const user = this.pool.users.find(name);
    switch (this.allowedFlows.includes(`ALLOW_${AuthFlow}`) && AuthFlow) {
      case 'USER_SRP_AUTH':
        return this.passwordChallenge(user, z.hex().min(1).parse(given.SRP_A));
      case 'USER_PASSWORD_AUTH':
        if (!user || !this.pool.users.hasPassword(user, given.PASSWORD ?? '')) {
          throw wrongPassword();
        }
        return this.afterPassword(user);
      case 'USER_AUTH':
        z.literal('EMAIL_OTP').parse(given.PREFERRED_CHALLENGE);
        return this.emailCodeChallenge(user, name);
      case 'CUSTOM_AUTH':
        return this.customStep(user ?? name, []);
      case 'REFRESH_TOKEN_AUTH':
        return this.pool.tokens.refresh(given.REFRESH_TOKEN ?? '');
      default:
        throw new AwsError('InvalidParameterException', `${AuthFlow} is not enabled`);
    }
  }

  async respond(input: unknown) {
    const { Session, ChallengeResponses: given } = respondSchema.parse(input);
    const session = Session ?? given.PASSWORD_CLAIM_SECRET_BLOCK ?? '';
    const challenge = this.open.get(session);
    this.open.delete(session);
    if (!challenge || challenge.until < this.pool.now()) {
      const message = 'Invalid session for the user, session is expired.';
      throw new AwsError('NotAuthorizedException', message);
    }
    try {
      return await challenge.answer(given);
    } catch (error) {
      if (++challenge.tries < MAX_ANSWERS) this.open.set(session, challenge);
      throw error;
    }
  }

  private challenge(answer: Answer): string {
    const now = this.pool.now();
    for (const [session, { until }] of this.open) if (until < now) this.open.delete(session);
    const session = randomBytes(48).toString('base64');
    this.open.set(session, { until: now + 10 * MINUTE, tries: 0, answer });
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
    const { users, tokens, now } = this.pool;
    if (!user.enabled) throw new AwsError('NotAuthorizedException', 'User is disabled.');
    if (user.status === 'UNCONFIRMED') {
      throw new AwsError('UserNotConfirmedException', 'User is not confirmed.');
    }
    if (user.status === 'FORCE_CHANGE_PASSWORD') {
      return {
        ChallengeName: 'NEW_PASSWORD_REQUIRED',
        ChallengeParameters: { requiredAttributes: '[]', userAttributes: '{}' },
        Session: this.challenge(({ NEW_PASSWORD }) => {
          users.setPassword(user, NEW_PASSWORD ?? '');
          return tokens.startSession(user);
        }),
      };
    }
    if (!user.usesTotp) return tokens.startSession(user);
    return {
      ChallengeName: 'SOFTWARE_TOKEN_MFA',
      ChallengeParameters: {},
      Session: this.challenge(({ SOFTWARE_TOKEN_MFA_CODE: code }) => {
        if (!isAuthenticatorCode(user.totpSecret ?? '', code ?? '', now())) throw wrongCode();
        return tokens.startSession(user);
      }),
    };
  }

  /**
   * Those who may not sign in this way get the same reply, and no code. As in Cognito, the right
   * code confirms a sign-up and keeps its password. AWS lists no trigger for that.
   */
  private async emailCodeChallenge(found: User | undefined, name: string) {
    const isEligible =
      found?.enabled && found.status !== 'FORCE_CHANGE_PASSWORD' && !found.usesTotp;
    const user = isEligible ? found : null;
    const code = newCode(8);
    if (user) await this.pool.triggers.mailCode('Authentication', user, code);
    return {
      ChallengeName: 'EMAIL_OTP',
      ChallengeParameters: {
        CODE_DELIVERY_DELIVERY_MEDIUM: 'EMAIL',
        CODE_DELIVERY_DESTINATION: deliveryTo(name).Destination,
      },
      Session: this.challenge(({ EMAIL_OTP_CODE }) => {
        if (!user || EMAIL_OTP_CODE !== code) throw wrongCode();
        this.pool.users.update(user, { status: 'CONFIRMED' });
        return this.pool.tokens.startSession(user);
      }),
    };
  }

  /** The triggers alone decide. As in Cognito, no second factor follows. */
  private async customStep(user: User | string, session: object[]): Promise<unknown> {
    const run = (trigger: string, request: object) =>
      this.pool.triggers.run(`${trigger}_Authentication`, user, request);
    const step = stepSchema.parse(await run('DefineAuthChallenge', { session }));
    if (step.issueTokens && typeof user !== 'string') return this.pool.tokens.startSession(user);
    if (step.issueTokens || step.failAuthentication) throw wrongPassword();

    const challengeName = 'CUSTOM_CHALLENGE';
    const created = createdSchema.parse(
      await run('CreateAuthChallenge', { challengeName, session }),
    );
    return {
      ChallengeName: challengeName,
      ChallengeParameters: created.publicChallengeParameters,
      Session: this.challenge(async ({ ANSWER }) => {
        const verdict = await run('VerifyAuthChallengeResponse', {
          challengeAnswer: z.string().parse(ANSWER),
          privateChallengeParameters: created.privateChallengeParameters,
        });
        const { answerCorrect } = z.object({ answerCorrect: z.boolean() }).parse(verdict);
        return this.customStep(user, [
          ...session,
          { challengeName, challengeResult: answerCorrect },
        ]);
      }),
    };
  }
}
