import { KeyRound } from 'lucide-react';
import { definePage } from '../../lib/pages';
import { paths } from '../../lib/paths';

export const apiKeyPages = [
  definePage({
    path: paths.apiKeys,
    title: 'API Keys',
    permission: 'keys:read',
    description: "Let a script or another system in, without anyone's password.",
    icon: KeyRound,
    card: { section: 'operations', order: 22 },
    load: async () => (await import('./api-keys-page')).ApiKeysPage,
  }),
];
