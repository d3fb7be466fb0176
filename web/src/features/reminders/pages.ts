import { definePage } from '../../lib/pages';
import { paths } from '../../lib/paths';

export const reminderPages = [
  definePage({
    path: paths.reminders,
    title: 'Reminders',
    permission: 'billing:read',
    description: 'Who is late, when they were reminded, and what they have promised.',
    menus: [{ menu: 'billing', order: 60 }],
    load: async () => (await import('./reminders-page')).RemindersPage,
  }),
];
