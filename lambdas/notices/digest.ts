import * as z from 'zod';
import { noticeSchema, type Notice } from '#shared/notices/notice';
import { CONDITIONS } from '../conditions/list';

/** Keeps a digest within one DynamoDB item, and an e-mail readable. */
const MAX_NOTICES = 1000;
const MAX_MAILED_PER_KIND = 50;

/** With nothing in it, it is a test message. */
export const digestSchema = z.object({
  notices: z.array(noticeSchema),
  omitted: z.record(z.string(), z.int()),
});
export type Digest = z.infer<typeof digestSchema>;

/** In a digest's order: what has ended comes after all that is wrong. */
const WORDINGS = [
  ...CONDITIONS.flatMap(({ notice }) => notice ?? []),
  ...CONDITIONS.flatMap(({ ending }) => ending ?? []),
];

export function digestOf(all: Notice[]): Digest {
  const ranked = WORDINGS.flatMap(({ kind }) => all.filter((n) => n.kind === kind));
  const omitted: Digest['omitted'] = {};
  for (const { kind } of ranked.slice(MAX_NOTICES)) omitted[kind] = (omitted[kind] ?? 0) + 1;
  return { notices: ranked.slice(0, MAX_NOTICES), omitted };
}

export function sectionsOf({ notices, omitted }: Digest) {
  const sections = WORDINGS.map(({ kind, noun, state }) => {
    const listed = notices.filter((notice) => notice.kind === kind);
    const count = listed.length + (omitted[kind] ?? 0);
    const headline = `${count.toLocaleString('en-US')} ${noun}${count === 1 ? '' : 's'} ${state}`;
    return { listed, count, headline, state };
  });
  return sections.filter(({ count }) => count > 0);
}

export function countOf(digest: Digest): number {
  return sectionsOf(digest).reduce((sum, { count }) => sum + count, 0);
}

export function subjectOf(digest: Digest): string {
  const sections = sectionsOf(digest);
  const [first] = sections;
  if (!first) return 'Test notice';
  const [only] = countOf(digest) === 1 ? first.listed : [];
  if (!only) return sections.map(({ headline }) => headline).join(', ');
  if (only.requestId) return `Request ${only.requestId} failed`;
  return `${only.subject?.name ?? only.nickname ?? only.serviceLineNumber} is ${first.state}`;
}

function entryOf(notice: Notice): string {
  const { subject, requestId, serviceLineNumber, nickname, clientName, text } = notice;
  const ownName = subject?.name === clientName ? null : subject?.name;
  const names = [ownName, requestId, nickname, serviceLineNumber, clientName].filter(Boolean);
  return `- ${names.join(' · ')}\n  ${text}`;
}

export function textOf(digest: Digest): string {
  const sections = sectionsOf(digest).map(({ headline, listed, count }) => {
    const shown = listed.slice(0, MAX_MAILED_PER_KIND);
    const more = count - shown.length;
    const rest = more > 0 ? [`And ${more.toLocaleString('en-US')} more.`] : [];
    return [headline, ...shown.map(entryOf), ...rest].join('\n');
  });
  return sections.join('\n\n') || 'This is a test. Notices will reach this address.';
}
