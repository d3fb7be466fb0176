import { randomUUID } from 'node:crypto';
import type { ServerResponse } from 'node:http';
import * as z from 'zod';
import { toIso } from '#shared/time/durations';
import { escapeHtml, textToHtml } from '#shared/users/html';
import { AwsError, defineService, type AwsCall } from './service';
import { arn } from './template';

export const INBOX_PATH = '/inbox';
const KEPT_MESSAGES = 200;

interface Mail {
  to: string;
  subject: string;
  text: string;
}
type Delivered = Mail & { at: string };

const content = z.object({ Data: z.string() });
const sendSchema = z.object({
  FromEmailAddress: z.string(),
  Destination: z.object({ ToAddresses: z.array(z.email()).min(1).max(50) }),
  Content: z.object({ Simple: z.object({ Subject: content, Body: z.object({ Text: content }) }) }),
});

function inboxPage(messages: Delivered[]): string {
  const articles = messages.toReversed().map(
    ({ to, subject, text, at }) =>
      `<article><h2>${escapeHtml(subject)}</h2><small>To ${escapeHtml(to)}, ${at}</small>
      <p>${textToHtml(text)}</p></article>`,
  );
  return `<!doctype html><html lang="en"><meta charset="utf-8"><title>Demo inbox</title>
    <meta name="viewport" content="width=device-width"><meta name="color-scheme" content="dark light">
    <style>
      body { font: 14px/1.5 system-ui; max-width: 44rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere }
      article { border: 1px solid #8885; border-radius: 8px; padding: 1rem 1rem 0; margin: 1rem 0 }
      h2 { font-size: 1rem; margin: 0 }
    </style>
    <main><h1>Demo inbox</h1><p>What the portal would have sent, newest first. Reload for more.</p>
    ${articles.join('') || '<p>No e-mail yet.</p>'}</main></html>`;
}

/** SES, and Cognito's outbox. Nothing is sent from the local host. */
export const mail = defineService({}, (host) => {
  const messages: Delivered[] = [];
  const shownIn = { terminal: false, page: false };
  const hostedOrigin = host.template.output('PortalUrl');

  const deliver = ({ to, subject, text: written }: Mail) => {
    // Links name Amplify Hosting's address, for which this host stands.
    const text = written.replaceAll(hostedOrigin, host.origin);
    if (messages.push({ to, subject, text, at: toIso(host.clock.now()) }) > KEPT_MESSAGES) {
      messages.shift();
    }
    if (shownIn.terminal) host.print(`E-mail to ${to}: ${subject}\n${text}`);
  };

  const sendEmail = (call: AwsCall) => {
    if (call.path !== '/v2/email/outbound-emails') {
      throw new AwsError('UnknownOperationException', `The local host lacks ${call.path}`);
    }
    const { FromEmailAddress, Destination, Content } = sendSchema.parse(call.input);
    call.authorize('ses:SendEmail', arn('ses', `identity/${FromEmailAddress}`));
    const { Subject, Body } = Content.Simple;
    for (const to of Destination.ToAddresses) {
      deliver({ to, subject: Subject.Data, text: Body.Text.Data });
    }
    return { MessageId: randomUUID() };
  };

  const serveInbox = (_request: unknown, response: ServerResponse) => {
    if (!shownIn.page) return response.writeHead(404).end('E-mail is shown in the terminal.');
    const headers = {
      'content-type': 'text/html; charset=utf-8',
      'cache-control': 'no-store',
      'content-security-policy': "default-src 'none'; style-src 'unsafe-inline'",
    };
    return response.writeHead(200, headers).end(inboxPage(messages));
  };

  return {
    aws: { ses: sendEmail },
    http: { [INBOX_PATH]: serveInbox },
    /** Oldest first. */
    messages,
    deliver,
    /** Drops start-up's invitations, which set passwords replaced. The page needs no sign-in. */
    startShowing({ page }: { page: boolean }): void {
      messages.length = 0;
      Object.assign(shownIn, { terminal: true, page });
    },
  };
});
