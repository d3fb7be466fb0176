import { paths } from '../../lib/paths';
import { Page } from '../../ui/page';
import { Hub } from './hub';

export function BillingPage() {
  return (
    <Page
      title="Billing & Subscriptions"
      back={{ to: paths.configs, label: 'Back to Configurations' }}
    >
      <Hub section="billing" />
    </Page>
  );
}
