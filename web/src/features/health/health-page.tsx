import { getSystemHealth } from '#shared/health/contracts';
import { SECOND } from '#shared/time/durations';
import { formatAgo } from '../../lib/format';
import { paths } from '../../lib/paths';
import { useRead } from '../../lib/queries';
import { Notice } from '../../ui/notice';
import { Page } from '../../ui/page';
import { EmptyState, QueryState } from '../../ui/query-state';
import { AccountCard } from './account-card';

export function HealthPage() {
  const health = useRead(getSystemHealth, {}, { pollMs: 15 * SECOND, staleMs: 0 });
  return (
    <Page
      title="System Health"
      description="The figures that the CloudWatch alarms watch, for each Starlink account."
      back={{ to: paths.configs, label: 'Back to Configurations' }}
    >
      <QueryState query={health} errorTitle="Could not load the system's health">
        {({ accounts, lastCheckAt, isCheckOverdue }) => (
          <>
            {isCheckOverdue && (
              <Notice tone="warn" title="Scheduled work may have stopped">
                The health check should run every minute.{' '}
                {lastCheckAt ? `It last ran ${formatAgo(lastCheckAt)}.` : 'It has not run yet.'}
              </Notice>
            )}
            {accounts.length === 0 && <EmptyState title="No Starlink account is connected" />}
            {accounts.map((account) => (
              <AccountCard key={account.accountNumber} account={account} />
            ))}
          </>
        )}
      </QueryState>
    </Page>
  );
}
