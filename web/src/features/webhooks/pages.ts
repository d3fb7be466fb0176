import { Webhook } from 'lucide-react';
import { definePage } from '../../lib/pages';
import { paths } from '../../lib/paths';

export const webhookPages = [
  definePage({
    path: paths.webhooks,
    title: 'Event Webhooks',
    permission: 'system:manage',
    description: 'Tell other systems of lines, outages, invoices and payments.',
    icon: Webhook,
    card: { section: 'operations', order: 24 },
    load: async () => (await import('./webhooks-page')).WebhooksPage,
  }),
];
