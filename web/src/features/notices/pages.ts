import { lazyPage } from '../../lib/page-route';
import { paths } from '../../lib/paths';

export const noticePages = [
  lazyPage(
    paths.notices,
    'configs:manage',
    async () => (await import('./notices-page')).NoticesPage,
  ),
];
