import { randomUUID } from 'node:crypto';
import type { ServerResponse } from 'node:http';
import * as z from 'zod';
import { toIso } from '#shared/time/durations';
import { escapeHtml, textToHtml } from '#shared/users/html';
import { eventBus } from './event-bus';
import { bounces, eventsAbout, type SentMessage } from './mail-events';
import { AwsError, defineService, type AwsCall } from './service';
import { arn, plainName } from './template';

export const INBOX_PATH = '/inbox';
const KEPT_MESSAGES = 200;

interface Mail {
  to: string;
  subject: string;
  text: string;
  attachments?: { name: string; bytes: Buffer }[];
}
type Delivered = Mail & { at: string };

const content = z.object({ Data: z.string() });
const attachmentSchema = z
  .object({
    FileName: z.string(),
    RawContent: z.base64(),
    // SES would take another encoding, and corrupt the file.
    ContentTransferEncoding: z.literal('BASE64'),
  })
  .transform((file) => ({ name: file.FileName, bytes: Buffer.from(file.RawContent, 'base64') }));
const tagText = z.string().regex(/^[\w-]{1,256}$/);
const sendSchema = z.object({
  FromEmailAddress: z.string(),
  Destination: z.object({ ToAddresses: z.array(z.email()).min(1).max(50) }),
  ConfigurationSetName: z.string().optional(),
  EmailTags: z.array(z.object({ Name: tagText, Value: tagText })).default([]),
  Content: z.object({
    Simple: z.object({
      Subject: content,
      Body: z.object({ Text: content }),
      Attachments: z.array(attachmentSchema).optional(),
    }),
  }),
});

const destinationSchema = z.object({
  ConfigurationSetName: z.string(),
  EventDestination: z.object({ MatchingEventTypes: z.array(z.string()) }),
});

const RESOURCES = {
  'AWS::SES::ConfigurationSet': plainName,
  'AWS::SES::ConfigurationSetEventDestination': plainName,
};

function attachmentLinks(attachments: Mail['attachments'] = []): string {
  const links = attachments.map(({ name, bytes }) => {
    const address = `data:application/pdf;base64,${bytes.toString('base64')}`;
    return `<p><a download="${escapeHtml(name)}" href="${address}">${escapeHtml(name)}</a></p>`;
  });
  return links.join('');
}

function inboxPage(messages: Delivered[]): string {
  const articles = messages.toReversed().map(
    ({ to, subject, text, at, attachments }) =>
      `<article><h2>${escapeHtml(subject)}</h2><small>To ${escapeHtml(to)}, ${at}</small>
      <p>${textToHtml(text)}</p>${attachmentLinks(attachments)}</article>`,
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
export const mail = defineService(RESOURCES, (host) => {
  const messages: Delivered[] = [];
  const shownIn = { terminal: false, page: false };
  const hostedOrigin = host.template.output('PortalUrl');

  const deliver = ({ to, subject, text: written, attachments }: Mail) => {
    // Links name Amplify Hosting's address, for which this host stands.
    const text = written.replaceAll(hostedOrigin, host.origin);
    if (
      messages.push({ to, subject, text, attachments, at: toIso(host.clock.now()) }) > KEPT_MESSAGES
    ) {
      messages.shift();
    }
    if (shownIn.terminal) host.print(`E-mail to ${to}: ${subject}\n${text}`);
  };

  const publishEvents = (configurationSet: string, message: SentMessage) => {
    const wanted = host.template
      .resources('AWS::SES::ConfigurationSetEventDestination', destinationSchema)
      .filter(({ properties }) => properties.ConfigurationSetName === configurationSet)
      .flatMap(({ properties }) => properties.EventDestination.MatchingEventTypes);
    const tags = { ...message.tags, 'ses:configuration-set': [configurationSet] };
    for (const { type, detail } of eventsAbout({ ...message, tags })) {
      if (!wanted.includes(detail.eventType.toLowerCase())) continue;
      const entry = { Source: 'aws.ses', DetailType: type, Detail: JSON.stringify(detail) };
      eventBus.of(host).put({ ...entry, EventBusName: 'default' });
    }
  };

  const sendEmail = (call: AwsCall) => {
    if (call.path !== '/v2/email/outbound-emails') {
      throw new AwsError('UnknownOperationException', `The local host lacks ${call.path}`);
    }
    const { FromEmailAddress, Destination, Content, ConfigurationSetName, EmailTags } =
      sendSchema.parse(call.input);
    call.authorize('ses:SendEmail', arn('ses', `identity/${FromEmailAddress}`));
    const { Subject, Body, Attachments } = Content.Simple;
    for (const to of Destination.ToAddresses.filter((address) => !bounces(address))) {
      deliver({ to, subject: Subject.Data, text: Body.Text.Data, attachments: Attachments });
    }
    const messageId = randomUUID();
    if (ConfigurationSetName) {
      const tags = Object.fromEntries(EmailTags.map(({ Name, Value }) => [Name, [Value]]));
      publishEvents(ConfigurationSetName, { messageId, to: Destination.ToAddresses, tags });
    }
    return { MessageId: messageId };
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
    /** Keeps what is sent during `work` off the terminal. It still reaches the page. */
    async withoutPrinting(work: () => Promise<void>): Promise<void> {
      const { terminal } = shownIn;
      shownIn.terminal = false;
      await work().finally(() => (shownIn.terminal = terminal));
    },
  };
});
