import {
  Activity,
  Bell,
  CreditCard,
  Database,
  History,
  KeyRound,
  Package,
  Router,
  SatelliteDish,
  ScrollText,
  Tags,
} from 'lucide-react';
import { paths } from '../../lib/paths';
import { Page } from '../../ui/page';
import { Hub, type HubCard } from './hub';

const FLEET: HubCard[] = [
  {
    title: 'Terminal Configurations',
    description: 'Every dish on a service line, and whether it is online.',
    icon: SatelliteDish,
    permission: 'configs:manage',
    to: paths.terminals,
  },
  {
    title: 'Router Configurations',
    description: 'Assign, edit and remove WiFi configurations.',
    icon: Router,
    permission: 'configs:manage',
    to: paths.routers,
  },
  {
    title: 'Service Line History',
    description: 'Assignments, renames and changes of terminal.',
    icon: History,
    permission: 'configs:manage',
    to: paths.history,
  },
];

const BILLING: HubCard[] = [
  {
    title: 'Product Configurations',
    description: "Starlink's data packages, and the one that each line is on.",
    icon: Package,
    permission: 'billing:manage',
    to: paths.products,
  },
  {
    title: 'Platform Pricing',
    description: 'Your own price list of products and services.',
    icon: Tags,
    permission: 'pricing:manage',
    to: paths.pricing,
  },
  {
    title: 'Billing & Subscriptions',
    description: 'Terminals on each line, and monthly statements.',
    icon: CreditCard,
    permission: 'billing:manage',
    to: paths.billing,
  },
];

const OPERATIONS: HubCard[] = [
  {
    title: 'Database Operations',
    description: 'Automated requests, new kits and the usage sync.',
    icon: Database,
    permission: 'configs:manage',
    to: paths.databaseOperations,
  },
  {
    title: 'Notices',
    description: 'Who is told of outages, usage and failed requests.',
    icon: Bell,
    permission: 'configs:manage',
    to: paths.notices,
  },
  {
    title: 'Starlink Accounts',
    description: 'Test and replace credentials, or connect another account.',
    icon: KeyRound,
    permission: 'accounts:manage',
    to: paths.accounts,
  },
  {
    title: 'System Health',
    description: 'Telemetry lag, syncs and the request budget of each account.',
    icon: Activity,
    permission: 'system:manage',
    to: paths.health,
  },
  {
    title: 'Audit Log',
    description: 'Who changed what, when, and with what result.',
    icon: ScrollText,
    permission: 'system:manage',
    to: paths.auditLog,
  },
];

export function ConfigsPage() {
  return (
    <Page title="Configurations">
      <Hub title="Fleet" cards={FLEET} />
      <Hub title="Products and billing" cards={BILLING} />
      <Hub title="Operations" cards={OPERATIONS} />
    </Page>
  );
}
