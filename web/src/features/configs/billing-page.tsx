import { CreditCard, Users } from 'lucide-react';
import { paths } from '../../lib/paths';
import { Page } from '../../ui/page';
import { Hub, type HubCard } from './hub';

const PLANNED: HubCard[] = [
  {
    title: 'Customer Management',
    description: 'Billing contacts and terms.',
    icon: Users,
  },
  { title: 'Payment Methods', description: 'How each client pays.', icon: CreditCard },
];

export function BillingPage() {
  return (
    <Page
      title="Billing & Subscriptions"
      back={{ to: paths.configs, label: 'Back to Configurations' }}
    >
      <Hub section="billing" planned={PLANNED} />
    </Page>
  );
}
