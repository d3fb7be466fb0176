import type { Notice, WebhookFormat } from '#shared/notices/notice';
import { sectionsOf, type Digest } from './digest';

type ChatFormat = Exclude<WebhookFormat, 'json'>;

const MAX_ENTRIES = 20;
const MAX_ENTRY_LENGTH = 400;
const LINK_LABEL = 'See what needs attention';
const ZERO_WIDTH_SPACE = '\u200b';

/** `title` and `link` are our own. Only `text` holds what users typed, escaped for the service. */
interface Content {
  title: string;
  text: string;
  link: string;
}

/** Chat services make links of bare addresses whatever the escaping, so those are broken up. */
function inert(text: string): string {
  return text
    .replace(/[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]+/gu, ' ')
    .replace(
      /[@<#]|[.。:](?=\S)(?!\d+(?:[\s,%]|$))|(?<=\d\.\d+)\.(?=\d)/g,
      `$&${ZERO_WIDTH_SPACE}`,
    );
}

function entities(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
}

interface Service {
  /** Of the escaped text, with room left for the rest of the message. */
  maxLength: number;
  escape(text: string): string;
  bodyOf(content: Content): object;
}

const SERVICES: Record<ChatFormat, Service> = {
  slack: {
    maxLength: 2900,
    escape: entities,
    bodyOf: ({ title, text, link }) => ({
      text: title,
      unfurl_links: false,
      blocks: [
        { type: 'section', text: { type: 'mrkdwn', text: `*${title}*` } },
        { type: 'section', text: { type: 'plain_text', text, emoji: false } },
        { type: 'context', elements: [{ type: 'mrkdwn', text: `<${link}|${LINK_LABEL}>` }] },
      ],
    }),
  },
  teams: {
    maxLength: 6000,
    // A TextRun is not read as Markdown, where a TextBlock is.
    escape: (text) => text,
    bodyOf: ({ title, text, link }) => ({
      type: 'message',
      attachments: [
        {
          contentType: 'application/vnd.microsoft.card.adaptive',
          content: {
            type: 'AdaptiveCard',
            version: '1.2',
            body: [
              { type: 'TextBlock', text: title, weight: 'Bolder', wrap: true },
              ...text.split('\n').map((line) => ({
                type: 'RichTextBlock',
                inlines: [{ type: 'TextRun', text: line }],
              })),
            ],
            actions: [{ type: 'Action.OpenUrl', title: LINK_LABEL, url: link }],
          },
        },
      ],
    }),
  },
  google_chat: {
    maxLength: 6000,
    // A message's own `text` has no escape, so users' text goes in a card.
    escape: entities,
    bodyOf: ({ title, text, link }) => {
      const button = { text: LINK_LABEL, onClick: { openLink: { url: link } } };
      const widgets = [
        { textParagraph: { text: text.replaceAll('\n', '<br>') } },
        { buttonList: { buttons: [button] } },
      ];
      return { text: title, cardsV2: [{ cardId: 'digest', card: { sections: [{ widgets }] } }] };
    },
  },
  discord: {
    maxLength: 1400,
    escape: (text) => text.replace(/[\\*_~`|<>[\]()#]/g, '\\$&'),
    bodyOf: ({ title, text, link }) => ({
      content: `**${title.slice(0, 300)}**\n${text}\n[${LINK_LABEL}](${link})`,
      allowed_mentions: { parse: [] },
      // No link previews.
      flags: 4,
    }),
  },
};

function entryOf({ subject, requestId, nickname, serviceLineNumber, clientName, text }: Notice) {
  const names = new Set([subject?.name, requestId, nickname, serviceLineNumber, clientName]);
  const characters = [...`${[...names].filter(Boolean).join(' · ')}: ${text}`];
  const cut = characters.length > MAX_ENTRY_LENGTH ? '…' : '';
  return `• ${inert(characters.slice(0, MAX_ENTRY_LENGTH).join(''))}${cut}`;
}

function textFor({ maxLength, escape }: Service, notices: Notice[], count: number): string {
  const lines: string[] = [];
  for (const notice of notices.slice(0, MAX_ENTRIES)) {
    const entry = escape(entryOf(notice));
    if ([...lines, entry].join('\n').length > maxLength) break;
    lines.push(entry);
  }
  const more = count - lines.length;
  if (more > 0) lines.push(`And ${more.toLocaleString('en-US')} more.`);
  return lines.join('\n') || 'This is a test. Notices will reach this channel.';
}

/** A digest as one message that fits the service's limits. What does not fit is counted. */
export function chatMessage(format: ChatFormat, address: string, digest: Digest, link: string) {
  const service = SERVICES[format];
  const sections = sectionsOf(digest);
  const title = sections.map(({ headline }) => headline).join(', ') || 'Test notice';
  const notices = sections.flatMap(({ listed }) => listed);
  const total = sections.reduce((sum, { count }) => sum + count, 0);
  const url = new URL(address);
  // Otherwise Discord answers 204 even for a message that it drops.
  if (format === 'discord') url.searchParams.set('wait', 'true');
  const body = service.bodyOf({ title, text: textFor(service, notices, total), link });
  return { address: url.href, body: JSON.stringify(body) };
}
