import { CalendarRange, CreditCard, Layers, Power, Repeat, Users } from 'lucide-react';
import { paths } from '../../lib/paths';
import { Page } from '../../ui/page';
import { Hub, type HubCard } from './hub';

const permission = 'billing:manage';

const CARDS: HubCard[] = [
  {
    title: 'Subscriptions',
    description: 'Add and remove the terminals of each service line.',
    icon: Repeat,
    permission,
    to: paths.subscriptions,
    action: 'Manage',
  },
  {
    title: 'Activations',
    description: 'Find lines that still need a terminal, and add one.',
    icon: Power,
    permission,
    to: paths.activations,
  },
  {
    title: 'Billing Cycles',
    description: 'Month-end statements for each client.',
    icon: CalendarRange,
    permission,
    to: paths.statements,
  },
  {
    title: 'Subscription Plans',
    description: 'Bundles of your own products and services.',
    icon: Layers,
    permission,
  },
  {
    title: 'Customer Management',
    description: 'Billing contacts and terms.',
    icon: Users,
    permission,
  },
  { title: 'Payment Methods', description: 'How each client pays.', icon: CreditCard, permission },
];

export function BillingPage() {
  return (
    <Page
      title="Billing & Subscriptions"
      back={{ to: paths.configs, label: 'Back to Configurations' }}
    >
      <Hub cards={CARDS} />
    </Page>
  );
}
