import { Link, useSearchParams } from 'react-router-dom';
import * as z from 'zod';
import { paths } from '../../lib/paths';
import { buttonClass } from '../../ui/button';
import { Page } from '../../ui/page';
import { Tabs } from '../../ui/tabs';
import { AttachmentsTab } from './attachments-tab';
import { ClientPricesTab } from './client-prices-tab';
import { MonthsTab } from './months-tab';
import { PricesTab } from './prices-tab';

const tabSchema = z.enum(['months', 'prices', 'clients', 'attached']).catch('months');

const TABS = [
  { value: 'months', label: 'Statements' },
  { value: 'prices', label: 'Default Prices' },
  { value: 'clients', label: 'Client Prices' },
  { value: 'attached', label: 'Attached Items' },
] as const;

export function StatementsPage() {
  const [params, setParams] = useSearchParams();
  const tab = tabSchema.parse(params.get('tab'));
  return (
    <Page
      title="Billing Cycles"
      description="A month's statements cover the billing cycles whose last day is in it, in UTC."
      back={{ to: paths.billing, label: 'Back to Billing' }}
      actions={
        <>
          <Link to={paths.subscriptionPlans} className={buttonClass()}>
            Markups and Discounts
          </Link>
          <Link to={paths.pricing} className={buttonClass()}>
            Price List
          </Link>
        </>
      }
    >
      <Tabs label="Billing" tabs={TABS} value={tab} onChange={(next) => setParams({ tab: next })}>
        {tab === 'months' && <MonthsTab />}
        {tab === 'prices' && <PricesTab />}
        {tab === 'clients' && <ClientPricesTab />}
        {tab === 'attached' && <AttachmentsTab />}
      </Tabs>
    </Page>
  );
}
