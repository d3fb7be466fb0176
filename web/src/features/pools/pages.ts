import { definePage } from '../../lib/pages';
import { paths } from '../../lib/paths';

/** Most accounts have no pools. The optional parameter keeps the page out of Ctrl-K for them. */
export const poolPages = [
  definePage({
    path: `${paths.pools}/:poolId?`,
    title: 'Data Pools',
    permission: 'service:read',
    load: async () => (await import('./pools-page')).PoolsPage,
  }),
];
