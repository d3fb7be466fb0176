import { Link, useSearchParams } from 'react-router-dom';
import * as z from 'zod';
import { paths } from '../../lib/paths';
import { buttonClass } from '../../ui/button';
import { Page } from '../../ui/page';
import { Tabs } from '../../ui/tabs';
import { CreditsTab } from './credits-tab';
import { RulesTab } from './rules-tab';
import { TermsTab } from './terms-tab';

const tabSchema = z.enum(['rules', 'terms', 'credits']).catch('rules');

const TABS = [
  { value: 'rules', label: 'Rules' },
  { value: 'terms', label: 'Client Terms' },
  { value: 'credits', label: 'Credits' },
] as const;

export function PlansPage() {
  const [params, setParams] = useSearchParams();
  const tab = tabSchema.parse(params.get('tab'));
  return (
    <Page
      title="Subscription Plans"
      description="What clients pay, and when. A change never reprices what has been billed."
      back={{ to: paths.billing, label: 'Back to Billing' }}
      actions={
        <Link to={paths.statements} className={buttonClass()}>
          Statements
        </Link>
      }
    >
      <Tabs label="Plans" tabs={TABS} value={tab} onChange={(next) => setParams({ tab: next })}>
        {tab === 'rules' && <RulesTab />}
        {tab === 'terms' && <TermsTab />}
        {tab === 'credits' && <CreditsTab />}
      </Tabs>
    </Page>
  );
}
