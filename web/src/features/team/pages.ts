import { Users } from 'lucide-react';
import { definePage } from '../../lib/pages';
import { paths } from '../../lib/paths';

export const teamPages = [
  definePage({
    path: paths.team,
    title: 'Team',
    permission: 'team:read',
    description: "A client's users and their levels, who gets which notices, and what they did.",
    icon: Users,
    menus: [{ menu: 'main', order: 55, isHiddenFromStaff: true }],
    load: async () => (await import('./team-page')).TeamPage,
  }),
];
