import { Landmark, Users } from 'lucide-react';
import { definePage } from '../../lib/pages';
import { paths } from '../../lib/paths';

export const organisationPages = [
  definePage({
    path: paths.billingProfiles,
    title: 'Customer Management',
    permission: 'billing:read',
    description: "Each client's billing profile: legal name, tax, currency and terms.",
    icon: Users,
    menus: [{ menu: 'billing', order: 75, label: 'Profiles' }],
    card: { section: 'billing', order: 40 },
    load: async () => (await import('./profiles-page')).ProfilesPage,
  }),
  definePage({
    path: paths.billingSettings,
    title: 'Payment Methods and Settings',
    permission: 'billing:read',
    description: 'Your bank details, legal name, logo and invoice numbers.',
    icon: Landmark,
    menus: [{ menu: 'billing', order: 80, label: 'Settings' }],
    card: { section: 'billing', order: 45 },
    load: async () => (await import('./settings-page')).SettingsPage,
  }),
];
