import type { PageRoute } from '../../lib/page-route';

export const statementPages: PageRoute[] = [];
