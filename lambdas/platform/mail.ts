import { SendEmailCommand, SESv2Client } from '@aws-sdk/client-sesv2';
import { AWS_TIMEOUTS } from '#shared/system/aws-timeouts';
import { optionalSetting, setting } from './settings';

const ses = new SESv2Client(AWS_TIMEOUTS);

interface Mail {
  to: string;
  subject: string;
  text: string;
}

/** False where the deployment has no SES sender. */
export function canSendMail(): boolean {
  return optionalSetting('MAIL_SENDER') !== null;
}

/** Plain text, to one address. The function needs the stack's `allowSendingMail`. */
export async function sendMail({ to, subject, text }: Mail): Promise<void> {
  await ses.send(
    new SendEmailCommand({
      FromEmailAddress: setting('MAIL_SENDER'),
      Destination: { ToAddresses: [to] },
      Content: {
        Simple: {
          Subject: { Data: subject.replace(/\s+/g, ' '), Charset: 'UTF-8' },
          Body: { Text: { Data: text, Charset: 'UTF-8' } },
        },
      },
    }),
  );
}
