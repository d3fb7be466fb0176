import * as z from 'zod';
import { subjectSchema } from '#shared/conditions/condition';

/** What a recipient chooses among. Each condition says which choice covers its notice. */
export const noticeKindSchema = z.enum([
  'offline',
  'request_failed',
  'allowance',
  'forecast',
  'recovered',
]);
export type NoticeKind = z.infer<typeof noticeKindSchema>;

export const KIND_LABELS: Record<NoticeKind, string> = {
  offline: 'Offline',
  request_failed: 'Failed request',
  allowance: '80, 90 and 100% of allowance',
  forecast: 'Forecast overage',
  recovered: 'Recovered',
};

export const webhookFormatSchema = z.enum(['json', 'slack', 'teams', 'google_chat', 'discord']);
export type WebhookFormat = z.infer<typeof webhookFormatSchema>;

export const FORMAT_LABELS: Record<WebhookFormat, string> = {
  json: 'Signed JSON',
  slack: 'Slack',
  teams: 'Microsoft Teams',
  google_chat: 'Google Chat',
  discord: 'Discord',
};

/** Only addresses that take nothing else: a Teams workflow's looks like any Logic App's. */
const CHAT_ADDRESSES: [WebhookFormat, RegExp][] = [
  ['slack', /^https:\/\/hooks\.slack\.com\/services\//],
  ['teams', /^https:\/\/[\w-]+\.webhook\.office\.com\//],
  ['google_chat', /^https:\/\/chat\.googleapis\.com\//],
  ['discord', /^https:\/\/discord(app)?\.com\/api\/(v\d+\/)?webhooks\//],
];

export function formatOf({ address, format }: { address: string; format?: WebhookFormat }) {
  return format ?? CHAT_ADDRESSES.find(([, pattern]) => pattern.test(address))?.[0] ?? 'json';
}

const detailsSchema = z.object({
  since: z.string().optional(),
  until: z.string().optional(),
  cause: z.string().optional(),
  threshold: z.int().optional(),
  usedGb: z.number().optional(),
  allowanceGb: z.number().optional(),
  runsOutAt: z.string().optional(),
  requestId: z.string().optional(),
  incidentId: z.string().optional(),
  lineCount: z.int().optional(),
});
export type NoticeDetails = z.infer<typeof detailsSchema>;

/** One thing that a recipient is told. A webhook receives these as they are. */
export const noticeSchema = z.object({
  kind: z.string(),
  serviceLineNumber: z.string().nullable(),
  nickname: z.string().nullable(),
  clientId: z.string().nullable(),
  clientName: z.string().nullable(),
  subject: subjectSchema.optional().describe('Where it is not about a line or a request'),
  text: z.string(),
  ...detailsSchema.shape,
});
export type Notice = z.infer<typeof noticeSchema>;
