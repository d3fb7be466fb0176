import { ShieldCheck } from 'lucide-react';
import { definePage } from '../../lib/pages';
import { paths } from '../../lib/paths';

export const userPages = [
  definePage({
    path: paths.userManagement,
    title: 'User Management',
    permission: 'users:read',
    menus: [{ menu: 'main', order: 60 }],
    action: { label: 'Invite User', order: 100, permission: 'users:manage', opensDialog: true },
    load: async () => (await import('./users-page')).UsersPage,
  }),
  definePage({
    path: paths.security,
    title: 'Security',
    permission: 'self:use',
    icon: ShieldCheck,
    menus: [{ menu: 'account', order: 10 }],
    load: async () => (await import('./security-page')).SecurityPage,
  }),
];
