import * as z from 'zod';
import { listAccounts } from '#shared/accounts/contracts';
import { accountLabel } from '../../lib/account-label';
import { useAddressState } from '../../lib/address-state';
import { paths } from '../../lib/paths';
import { useRead } from '../../lib/queries';
import { Select } from '../../ui/controls';
import { Page } from '../../ui/page';
import { EmptyState, QueryState } from '../../ui/query-state';
import { Tabs } from '../../ui/tabs';
import { SingleSync } from './single-sync';
import { SyncProgress } from './sync-progress';

const TABS = [
  { value: 'progress', label: 'Sync Progress' },
  { value: 'single', label: 'Single Sync' },
] as const;

const addressSchema = z.object({
  tab: z.enum(['progress', 'single']).catch('progress'),
  account: z.string().catch(''),
});

export function DataUsagePage() {
  const [address, setAddress] = useAddressState(addressSchema);
  const accounts = useRead(listAccounts, {});
  const options = (accounts.data?.items ?? []).map((account) => ({
    value: account.accountNumber,
    label: accountLabel(account),
  }));
  const accountNumber = (options.find((each) => each.value === address.account) ?? options[0])
    ?.value;

  return (
    <Page
      title="Data Usage"
      description="Every line's usage is fetched from Starlink in rounds."
      back={{ to: paths.databaseOperations, label: 'Back to Database Operations' }}
      actions={
        accountNumber &&
        options.length > 1 &&
        address.tab === 'progress' && (
          <Select
            label="Starlink account"
            options={options}
            value={accountNumber}
            onChange={(account) => setAddress({ account })}
          />
        )
      }
    >
      <Tabs
        label="Data usage"
        tabs={TABS}
        value={address.tab}
        onChange={(tab) => setAddress({ tab })}
      >
        {address.tab === 'single' ? (
          <SingleSync />
        ) : (
          <QueryState query={accounts} errorTitle="Error Loading Status">
            {() =>
              accountNumber ? (
                <SyncProgress key={accountNumber} accountNumber={accountNumber} />
              ) : (
                <EmptyState title="Starlink API credentials not found" />
              )
            }
          </QueryState>
        )}
      </Tabs>
    </Page>
  );
}
