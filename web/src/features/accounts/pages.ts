import { KeyRound } from 'lucide-react';
import { definePage } from '../../lib/pages';
import { paths } from '../../lib/paths';

export const accountPages = [
  definePage({
    path: paths.accounts,
    title: 'Starlink Accounts',
    permission: 'accounts:manage',
    description: 'Test and replace credentials, or connect another account.',
    icon: KeyRound,
    card: { section: 'operations', order: 30 },
    load: async () => (await import('./accounts-page')).AccountsPage,
  }),
];
