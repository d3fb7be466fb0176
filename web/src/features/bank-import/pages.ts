import { Landmark } from 'lucide-react';
import { definePage } from '../../lib/pages';
import { paths } from '../../lib/paths';

export const bankImportPages = [
  definePage({
    path: paths.bankImport,
    title: 'Bank Import',
    permission: 'billing:manage',
    description: 'Book payments from a bank statement: CSV, .xlsx or OFX.',
    icon: Landmark,
    menus: [{ menu: 'billing', order: 50 }],
    load: async () => (await import('./bank-import-page')).BankImportPage,
  }),
];
