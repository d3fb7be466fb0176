import { lazyPage } from '../../lib/page-route';
import { paths } from '../../lib/paths';

export const auditPages = [
  lazyPage(
    paths.history,
    'configs:manage',
    async () => (await import('./history-page')).HistoryPage,
  ),
  lazyPage(
    paths.auditLog,
    'system:manage',
    async () => (await import('./audit-log-page')).AuditLogPage,
  ),
];
