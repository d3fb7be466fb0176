import type { Permission } from '#shared/access/permissions';
import { accountPages } from '../features/accounts/pages';
import { attentionPages } from '../features/attention/pages';
import { auditPages } from '../features/audit/pages';
import { catalogPages } from '../features/catalog/pages';
import { clientPages } from '../features/clients/pages';
import { hubPages } from '../features/configs/pages';
import { healthPages } from '../features/health/pages';
import { importPages } from '../features/imports/pages';
import { noticePages } from '../features/notices/pages';
import { pricingPages } from '../features/pricing/pages';
import { reportPages } from '../features/reports/pages';
import { requestPages } from '../features/requests/pages';
import { routerPages } from '../features/routers/pages';
import { statementPages } from '../features/statements/pages';
import { terminalPages } from '../features/terminals/pages';
import { usagePages } from '../features/usage/pages';
import { userPages } from '../features/users/pages';
import { lazyPage, type PageRoute } from '../lib/page-route';
import { paths } from '../lib/paths';
import { Home } from './home';

export const pages: PageRoute[] = [
  { path: paths.home, permission: 'lines:read', Page: Home },
  lazyPage(
    '/telemetry/:serviceLineNumber',
    'lines:read',
    async () => (await import('./line-page')).LinePage,
  ),
  ...userPages,
  ...accountPages,
  ...clientPages,
  ...auditPages,
  ...routerPages,
  ...usagePages,
  ...catalogPages,
  ...pricingPages,
  ...terminalPages,
  ...reportPages,
  ...requestPages,
  ...healthPages,
  ...noticePages,
  ...attentionPages,
  ...statementPages,
  ...importPages,
  ...hubPages,
];

export const navigation: { label: string; to: string; permission: Permission }[] = [
  { label: 'Dashboard', to: paths.home, permission: 'lines:read' },
  { label: 'Needs Attention', to: paths.attention, permission: 'lines:read' },
  { label: 'Clients', to: paths.clients, permission: 'clients:manage' },
  { label: 'Analytics', to: paths.analytics, permission: 'reports:read' },
  { label: 'Configs', to: paths.configs, permission: 'configs:manage' },
  { label: 'User Management', to: paths.userManagement, permission: 'users:manage' },
];
