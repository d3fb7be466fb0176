import { BookOpen } from 'lucide-react';
import { definePage } from '../../lib/pages';
import { paths } from '../../lib/paths';

export const apiReferencePages = [
  definePage({
    path: paths.apiReference,
    title: 'API Reference',
    permission: 'self:use',
    description: 'Every operation and event, with its fields.',
    icon: BookOpen,
    card: { section: 'operations', order: 26 },
    load: async () => (await import('./api-reference-page')).ApiReferencePage,
  }),
];
