import type { Scope } from '#shared/access/scopes';

export const SCOPE_LABELS: Record<Scope, { label: string; hint: string; clientHint?: string }> = {
  read: {
    label: 'Read',
    hint: 'See what you can see, but not User Management, teams or keys. The others do not include this.',
    clientHint: 'See sites, usage, events and invoices. The others do not include this.',
  },
  operate: {
    label: 'Operate',
    hint: 'Reboot, change WiFi, tag lines and start batches.',
    clientHint: 'Reboot, change WiFi, name and tag sites, and make requests.',
  },
  clients: { label: 'Clients', hint: 'Add, change and delete clients, and assign lines.' },
  service: {
    label: 'Service',
    hint: 'Order, change, top up and cancel lines. This spends money.',
    clientHint: "Buy data within the client's limits. This spends money.",
  },
  billing: { label: 'Billing', hint: 'Set prices, issue invoices and record payments.' },
  webhooks: { label: 'Webhooks', hint: 'Add, change and replay webhooks.' },
};
