import type { PageRoute } from '../../lib/page-route';

export const terminalPages: PageRoute[] = [];
