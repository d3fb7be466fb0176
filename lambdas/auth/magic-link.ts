import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type {
  DefineAuthChallengeTriggerEvent,
  VerifyAuthChallengeResponseTriggerEvent as AnswerEvent,
} from 'aws-lambda';
import { SECOND } from '#shared/time/durations';
import { LINK_MINUTES, SEND_LINK } from '#shared/users/magic-link';
import { log } from '../platform/log';
import { sendMail } from '../platform/mail';
import { findProfile } from '../users/profile-store';
import { describeCognitoUser } from '../users/user-pool';
import { saveLink, spendLink } from './link-store';
import { IGNORE_IT, linkTo, portalName } from './messages';

/** Every answer takes this long, so that the time does not show who has an account. */
const ANSWER_TIME = SECOND;

/** A first answer that gave no tokens gets another challenge: asking for a link is no failure. */
export function nextStep({ session }: DefineAuthChallengeTriggerEvent['request']) {
  // A caller can open the session with an `SRP_A` step, which Cognito records as passed.
  const isOurs = session.every((step) => step.challengeName === 'CUSTOM_CHALLENGE');
  if (isOurs && session.at(-1)?.challengeResult) {
    return { issueTokens: true, failAuthentication: false };
  }
  if (!isOurs || session.length > 1) return { issueTokens: false, failAuthentication: true };
  return { issueTokens: false, failAuthentication: false, challengeName: 'CUSTOM_CHALLENGE' };
}

async function findActiveUser({ request, userName, userPoolId }: AnswerEvent) {
  if (request.userNotFound) return null;
  const user = await describeCognitoUser(userName, userPoolId);
  const isActive = user.status === 'CONFIRMED' && (await findProfile(user.userId))?.enabled;
  return isActive ? user : null;
}

async function sendLink(event: AnswerEvent): Promise<void> {
  const user = await findActiveUser(event);
  const token = randomBytes(32).toString('base64url');
  if (!user || !(await saveLink(user.userId, token))) return;
  const text = user.hasAuthenticator
    ? 'Your account has an authenticator, so a link cannot sign you in. Use your password and the authenticator.'
    : `This link signs you in once, within ${LINK_MINUTES} minutes:\n${linkTo('/auth', user.email, token)}`;
  await sendMail({
    to: user.email,
    subject: `Sign in to ${portalName()}`,
    text: `${text}\n\n${IGNORE_IT}`,
  });
}

async function judge(event: AnswerEvent): Promise<boolean> {
  const answer = event.request.challengeAnswer;
  if (answer === SEND_LINK) {
    // An error that only real accounts can meet would give them away.
    await sendLink(event).catch((error: unknown) => log.error('A link was not sent', { error }));
    return false;
  }
  // Cognito asks for no second factor after a custom challenge, so this must refuse those users.
  const user = await findActiveUser(event);
  return user !== null && !user.hasAuthenticator && spendLink(user.userId, answer);
}

export async function isRightAnswer(event: AnswerEvent): Promise<boolean> {
  const evenTime = sleep(ANSWER_TIME);
  const isRight = await judge(event);
  if (!isRight) await evenTime;
  return isRight;
}
