import { lazyPage } from '../../lib/page-route';
import { paths } from '../../lib/paths';

const permission = 'billing:manage';
const statement = `${paths.statements}/:month/:clientId`;

export const statementPages = [
  lazyPage(
    paths.statements,
    permission,
    async () => (await import('./statements-page')).StatementsPage,
  ),
  lazyPage(statement, permission, async () => (await import('./client-page')).ClientPage),
  lazyPage(`${statement}/print`, permission, async () => (await import('./print-page')).PrintPage),
];
