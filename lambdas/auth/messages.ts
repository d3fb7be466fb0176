import type { CustomMessageTriggerEvent } from 'aws-lambda';
import { textToHtml } from '#shared/users/html';
import { setting } from '../platform/settings';

export const IGNORE_IT = 'If you did not ask for this, ignore this email.';

export function portalName(): string {
  return `${setting('BRAND_NAME')} Portal`;
}

/** The secret goes in the fragment, which a browser sends to no server and so into no log. */
export function linkTo(path: string, email: string, secret: string): string {
  return `${setting('APP_ORIGIN')}${path}#email=${encodeURIComponent(email)}&code=${secret}`;
}

function wordingOf({ triggerSource, request }: CustomMessageTriggerEvent) {
  const { codeParameter: code, userAttributes } = request;
  const link = (path: string) => linkTo(path, userAttributes.email ?? '', code);
  switch (triggerSource) {
    case 'CustomMessage_SignUp':
    case 'CustomMessage_ResendCode':
      return {
        subject: `Confirm your email for ${portalName()}`,
        text: `Confirm your email:\n${link('/email-confirmation-success')}\n\nOr enter the code ${code}`,
      };
    case 'CustomMessage_ForgotPassword':
      return {
        subject: `Reset your ${portalName()} password`,
        text: `Choose a new password:\n${link('/reset-password')}\n\nOr enter the code ${code}`,
      };
    case 'CustomMessage_Authentication':
      return {
        subject: `Your ${portalName()} sign-in code`,
        text: `To sign in, enter the code ${code}`,
      };
    default:
      return null;
  }
}

/**
 * A sign-in code would confirm a sign-up that anyone may have begun under the address, and leave
 * their password in place. Failing is the only way to keep Cognito from sending it.
 */
function refuseCodeForUnconfirmed({ triggerSource, request }: CustomMessageTriggerEvent): void {
  if (triggerSource !== 'CustomMessage_Authentication') return;
  if (request.userAttributes.email_verified !== 'true') {
    throw new Error('No code is sent to an address that is not confirmed');
  }
}

/** Words Cognito's own e-mails. Those not named here keep the pool's templates. */
export function withMessage(event: CustomMessageTriggerEvent) {
  refuseCodeForUnconfirmed(event);
  const wording = wordingOf(event);
  if (!wording) return event;
  const emailMessage = textToHtml(`${wording.text}\n\n${IGNORE_IT}`);
  return { ...event, response: { ...event.response, emailSubject: wording.subject, emailMessage } };
}
