import { lazyPage, type PageRoute } from '../../lib/page-route';
import { LIST_PATHS, REQUEST_TYPES } from './request-paths';

export const requestPages: PageRoute[] = REQUEST_TYPES.flatMap((type) => [
  lazyPage(LIST_PATHS[type], 'requests:read', async () =>
    (await import('./request-list-page')).requestListPage(type),
  ),
  lazyPage(`${LIST_PATHS[type]}/workflow/:requestId`, 'requests:read', async () =>
    (await import('./workflow-page')).workflowPage(type),
  ),
]);
