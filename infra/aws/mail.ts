import { Stack } from 'aws-cdk-lib';
import type { Parts } from './features/parts';
import type { PortalFunction } from './portal-function';

type MailParts = Pick<Parts, 'settings' | 'hosting'>;

/** The portal's name and address, for the wording and links of an e-mail. */
export function describePortalTo(fn: PortalFunction, { settings, hosting }: MailParts): void {
  fn.lambda.addEnvironment('BRAND_NAME', settings.brandName);
  fn.lambda.addEnvironment('APP_ORIGIN', hosting.origin);
}

/** Lets a function call `sendMail`, if the deployment has a sender. */
export function allowSendingMail(fn: PortalFunction, parts: MailParts): void {
  describePortalTo(fn, parts);
  const sender = parts.settings.sesSender;
  if (!sender) return;
  fn.lambda.addEnvironment('MAIL_SENDER', sender);
  // SES checks whichever identity is verified: the address or its domain.
  const identities = [sender, sender.slice(sender.indexOf('@') + 1)].map((resourceName) =>
    Stack.of(fn).formatArn({ service: 'ses', resource: 'identity', resourceName }),
  );
  fn.allow(['ses:SendEmail'], ...identities);
}
