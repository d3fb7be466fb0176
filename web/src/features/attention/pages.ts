import { lazyPage } from '../../lib/page-route';
import { paths } from '../../lib/paths';

export const attentionPages = [
  lazyPage(
    paths.attention,
    'lines:read',
    async () => (await import('./attention-page')).AttentionPage,
  ),
];
