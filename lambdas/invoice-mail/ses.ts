import { SendEmailCommand, SESv2Client, SESv2ServiceException } from '@aws-sdk/client-sesv2';
import { AWS_TIMEOUTS } from '#shared/system/aws-timeouts';
import type { NamedFile } from '../pdf/pdf-files';
import { retrying } from '../platform/backoff';
import { setting } from '../platform/settings';

/** SES cannot recognise a repeat, so the SDK's retry after a lost reply would send a second copy. */
const ses = new SESv2Client({ ...AWS_TIMEOUTS, maxAttempts: 1 });

export interface Letter {
  to: string[];
  replyTo: string;
  subject: string;
  text: string;
  files: NamedFile[];
  /** SES repeats these in its events about the message. */
  tags: Record<string, string>;
}

const statusOf = (error: unknown) =>
  error instanceof SESv2ServiceException ? error.$metadata.httpStatusCode : undefined;

/** Whether SES answered that it did not take the message. After any other error, it may have. */
export function wasRefused(error: unknown): boolean {
  const status = statusOf(error);
  return status !== undefined && status >= 400 && status < 500;
}

export async function sendLetter({ to, replyTo, subject, text, files, tags }: Letter) {
  const input = {
    FromEmailAddress: setting('MAIL_SENDER'),
    ConfigurationSetName: setting('MAIL_CONFIGURATION_SET'),
    Destination: { ToAddresses: to },
    ReplyToAddresses: replyTo ? [replyTo] : undefined,
    EmailTags: Object.entries(tags).map(([Name, Value]) => ({ Name, Value })),
    Content: {
      Simple: {
        Subject: { Data: subject.replace(/\s+/g, ' '), Charset: 'UTF-8' },
        Body: { Text: { Data: text, Charset: 'UTF-8' } },
        Attachments: files.map(({ name, bytes }) => ({
          FileName: name,
          RawContent: bytes,
          ContentType: name.endsWith('.csv') ? 'text/csv' : 'application/pdf',
          ContentDisposition: 'ATTACHMENT' as const,
          // The default, 7-bit, corrupts a PDF.
          ContentTransferEncoding: 'BASE64' as const,
        })),
      },
    },
  };
  await retrying(
    (error) => statusOf(error) === 429,
    () => ses.send(new SendEmailCommand(input)),
  );
}
