import { definePage } from '../../lib/pages';
import { paths } from '../../lib/paths';

export const attentionPages = [
  definePage({
    path: paths.attention,
    title: 'Needs Attention',
    permission: 'lines:read',
    menus: [{ menu: 'main', order: 20 }],
    load: async () => (await import('./attention-page')).AttentionPage,
  }),
];
