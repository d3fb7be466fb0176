import type { PageRoute } from '../../lib/page-route';

export const noticePages: PageRoute[] = [];
