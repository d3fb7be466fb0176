import type { Permission } from '#shared/access/permissions';
import type { PageRoute } from '../lib/page-route';
import { paths } from '../lib/paths';
import { Home } from './home';

export const pages: PageRoute[] = [{ path: paths.home, permission: 'lines:read', Page: Home }];

export const navigation: { label: string; to: string; permission: Permission }[] = [
  { label: 'Dashboard', to: paths.home, permission: 'lines:read' },
];
