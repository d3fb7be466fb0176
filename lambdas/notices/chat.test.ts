import { describe, expect, it } from 'vitest';
import { formatOf } from '#shared/notices/notice';
import { chatMessage } from './chat';
import { digestOf } from './digest';

const LINK = 'https://portal.example/attention';
const FORMATS = ['slack', 'teams', 'google_chat', 'discord'] as const;

const down = (nickname) => ({
  kind: 'offline',
  serviceLineNumber: 'SL-1',
  nickname,
  clientId: null,
  clientName: nickname,
  text: 'Offline since 2027-03-11 00:10 UTC, with 1.5 GB left.',
});
const bodyFor = (format, names) =>
  chatMessage(format, 'https://chat.example/', digestOf(names.map(down)), LINK).body;

describe.each(FORMATS)('%s', (format) => {
  it.each([
    '<!channel>',
    '<@U123>',
    '<users/all>',
    '<at>Everyone</at>',
    '@everyone',
    '@here',
    '<a href="x">',
    'https://',
    'site.example',
    '192.0.2.1',
    'mailto:x',
  ])('leaves no %s in a name', (danger) => {
    expect(bodyFor(format, [`Depot ${danger}x`]).replace(LINK, '')).not.toContain(danger);
  });

  it('keeps times and figures whole, and a name on its own line', () => {
    expect(bodyFor(format, ['Depot\n1 line down'])).toContain(
      '• Depot 1 line down · SL-1: Offline since 2027-03-11 00:10 UTC, with 1.5 GB left.',
    );
  });

  it('counts what does not fit', () => {
    const body = bodyFor(format, Array(1500).fill('<&*😀'.repeat(40)));
    const shown = body.split('•').length - 1;
    expect(body).toContain('1,500 lines down');
    expect(body).toContain(`And ${(1500 - shown).toLocaleString('en-US')} more.`);
    expect(Buffer.byteLength(body)).toBeLessThan(28_000);
  });
});

it("keeps within Slack's and Discord's limits on one text", () => {
  const names = Array(20).fill('&*'.repeat(30));
  expect(JSON.parse(bodyFor('slack', names)).blocks[1].text.text.length).toBeLessThanOrEqual(3000);
  expect(JSON.parse(bodyFor('discord', names)).content.length).toBeLessThanOrEqual(2000);
});

it('puts a Markdown link where Markdown is not read, or escapes it', () => {
  const [slack, teams, , discord] = FORMATS.map((each) => JSON.parse(bodyFor(each, ['[a](b)'])));
  const named = { text: expect.stringContaining('[a](b)') };
  expect(slack.text).toBe('1 line down');
  expect(slack.blocks[1].text).toMatchObject({ type: 'plain_text', ...named });
  expect(teams.attachments[0].content.body).toMatchObject([
    { type: 'TextBlock', text: '1 line down' },
    { inlines: [{ type: 'TextRun', ...named }] },
  ]);
  expect(discord.content).toContain('\\[a\\]\\(b\\)');
  expect(discord.allowed_mentions).toEqual({ parse: [] });
});

it.each([
  ['https://hooks.slack.com/services/T/B/x', 'slack'],
  ['https://chat.googleapis.com/v1/spaces/x/messages', 'google_chat'],
  ['https://discord.com/api/webhooks/1/x', 'discord'],
  ['https://example.webhook.office.com/x', 'teams'],
  ['https://example.logic.azure.com/workflows/x', 'json'],
  ['https://hooks.slack.com.example/services/x', 'json'],
])('takes %s for %s', (address, format) => {
  expect(formatOf({ address })).toBe(format);
});
