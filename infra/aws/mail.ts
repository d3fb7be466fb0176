import { Stack } from 'aws-cdk-lib';
import { PolicyStatement } from 'aws-cdk-lib/aws-iam';
import { acknowledge } from './acknowledge';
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
  // SES also authorises against a recipient that is verified, as all are in its sandbox, and against
  // the sender's default configuration set. So the condition, not the resource, names the sender.
  fn.lambda.addToRolePolicy(
    new PolicyStatement({
      actions: ['ses:SendEmail'],
      resources: ['identity', 'configuration-set'].map((resource) =>
        Stack.of(fn).formatArn({ service: 'ses', resource, resourceName: '*' }),
      ),
      conditions: { StringEquals: { 'ses:FromAddress': sender } },
    }),
  );
  acknowledge(fn, { IAM5: 'It may send to any recipient, but only from the one sender' });
}
