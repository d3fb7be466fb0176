import { lazyPage } from '../../lib/page-route';
import { paths } from '../../lib/paths';

export const routerPages = [
  lazyPage(
    '/router-config/:routerId',
    'lines:operate',
    async () => (await import('./settings-page')).SettingsPage,
  ),
  lazyPage(
    paths.routers,
    'configs:manage',
    async () => (await import('./routers-page')).RoutersPage,
  ),
  lazyPage(
    paths.allRouterConfigs,
    'configs:manage',
    async () => (await import('./all-configs-page')).AllConfigsPage,
  ),
  lazyPage(
    paths.terminals,
    'configs:manage',
    async () => (await import('./terminals-page')).TerminalsPage,
  ),
];
