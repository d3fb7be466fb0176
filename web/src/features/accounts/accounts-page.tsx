import { Plus } from 'lucide-react';
import { useState } from 'react';
import { toast } from 'sonner';
import { listAccounts } from '#shared/accounts/contracts';
import { paths } from '../../lib/paths';
import { refreshTopics, useRead } from '../../lib/queries';
import { Button } from '../../ui/button';
import { Dialog } from '../../ui/dialog';
import { useFleetHealth } from '../../widgets/lines/fleet-notices';
import { STATUS_POLL_MS } from '../../widgets/lines/line-list';
import { Page } from '../../ui/page';
import { EmptyState, QueryState } from '../../ui/query-state';
import { AccountCard } from './account-card';
import { CredentialsForm } from './credentials-form';

export function AccountsPage() {
  const accounts = useRead(listAccounts, {}, { pollMs: STATUS_POLL_MS });
  const syncs = useFleetHealth({ showsSyncs: true }).data?.syncs;
  const [isConnecting, setIsConnecting] = useState(false);
  const finishConnecting = () => {
    setIsConnecting(false);
    toast.success('Credentials saved successfully');
    void refreshTopics(['accounts']);
  };
  return (
    <Page
      title="Starlink Accounts"
      description="The lines of every connected account appear together throughout the portal."
      back={{ to: paths.configs, label: 'Back to Configurations' }}
      actions={
        <Button variant="primary" icon={Plus} onClick={() => setIsConnecting(true)}>
          Connect Account
        </Button>
      }
    >
      <QueryState query={accounts} errorTitle="Failed to fetch accounts">
        {({ items }) =>
          items.length === 0 ? (
            <EmptyState title="No Starlink account is connected yet" />
          ) : (
            <div className="grid gap-4 md:grid-cols-2 xl:grid-cols-3">
              {items.map((account) => (
                <AccountCard
                  key={account.accountNumber}
                  account={account}
                  sync={syncs?.find((sync) => sync.accountNumber === account.accountNumber)}
                />
              ))}
            </div>
          )
        }
      </QueryState>
      {isConnecting && (
        <Dialog
          title="Connect Account"
          description="Use a Starlink service account that nothing else reads: two readers split its telemetry between them."
          onClose={() => setIsConnecting(false)}
        >
          <CredentialsForm onSaved={finishConnecting} />
        </Dialog>
      )}
    </Page>
  );
}
