import { History, ScrollText } from 'lucide-react';
import { definePage } from '../../lib/pages';
import { paths } from '../../lib/paths';

export const auditPages = [
  definePage({
    path: paths.history,
    title: 'Service Line History',
    permission: 'configs:read',
    description: 'Assignments, renames and changes of terminal.',
    icon: History,
    menus: [{ menu: 'fleet', order: 70 }],
    card: { section: 'fleet', order: 30 },
    load: async () => (await import('./history-page')).HistoryPage,
  }),
  definePage({
    path: paths.auditLog,
    title: 'Audit Log',
    permission: 'system:read',
    description: 'Who changed what, when, and with what result.',
    icon: ScrollText,
    card: { section: 'operations', order: 50 },
    load: async () => (await import('./audit-log-page')).AuditLogPage,
  }),
];
