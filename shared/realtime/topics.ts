/** What a change is about. A hint names topics and carries no data; the browser refetches. */
export const TOPICS = [
  'accounts',
  'lines',
  'status',
  'clients',
  'users',
  'api-keys',
  'history',
  'notes',
  'jobs',
  'batches',
  'telemetry',
  'routers',
  'usage',
  'rules',
  'adviser',
  'catalog',
  'pools',
  'reconciliation',
  'ledger',
  'reminders',
  'suspensions',
  'pricing',
  'terminals',
  'requests',
  'alerts',
  'webhooks',
  'invoice-mail',
  'accounting-export',
  'views',
  'statements',
  'invoices',
  'organisation',
] as const;

export type Topic = (typeof TOPICS)[number];

export const EVENT_SOURCE = 'starlink-portal';
